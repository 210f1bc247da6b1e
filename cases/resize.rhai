//! Growing one side of a split widens its PTY and narrows the other.
import "lib/shell" as shell;

// Dividers and rounding may cost this many columns.
const TOLERANCE = 4;

fn measure_widths(source, sibling) {
    let columns = shell::columns_of([source, sibling]);
    #{ source: columns[0], sibling: columns[1] }
}

let source = shell::current_pane();
shell::await_own_size(source);
let full_width = shell::columns(source);
let sibling = shell::own_split(source, "left_right");

shell::await_own_size(sibling);

// A new pane may get its size late, so first wait until the split has reached both PTYs.
let before = eventually(|| {
    let widths = measure_widths(source, sibling);
    expect(widths.source, "the source's half").not.to_equal(full_width);
    expect(widths.sibling, "the sibling's half").to_be_close_to(widths.source, TOLERANCE);
    widths
});

let reply = source.resize(0.7);
expect(reply.action.ratio, "the reply's ratio").to_be_close_to(0.7, 0.001);
let tab = reply.snapshot.windows[0].tabs.find(|tab| tab.active);
expect(tab.layout.ratio, "the layout's ratio").to_be_close_to(0.7, 0.001);

// This measures once, straight after the reply. Waiting would hide a PTY that follows too late.
let after = measure_widths(source, sibling);
let sum_before = before.source + before.sibling;
expect(after.source, "the source's width").to_be_above(before.source);
expect(after.sibling, "the sibling's width").to_be_below(before.sibling);
expect(after.source + after.sibling, "the sum of the widths").to_be_close_to(sum_before, TOLERANCE);

record(#{
    layout_ratio_applied: true,
    pty_columns_changed: true,
    source_columns_before: before.source,
    source_columns_after: after.source,
    sibling_columns_before: before.sibling,
    sibling_columns_after: after.sibling,
});
