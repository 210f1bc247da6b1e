//! Growing one side of a split widens its PTY and narrows the other.
import "lib/shell" as shell;

let source = shell::current_pane();
shell::await_own_size(source);
let whole = shell::columns(source);

let sibling = shell::own_split(source, "left_right");
let widths = || {
    let columns = shell::columns_of([source, sibling]);
    #{ source: columns[0], sibling: columns[1] }
};

// A PTY follows the layout a frame later, so first let the split itself reach both.
let before = eventually(|| {
    let now = widths.call();
    expect(now.source, "the source's half").not.to_equal(whole);
    expect(now.sibling, "the sibling's half").to_be_close_to(now.source, 4);
    now
});

let reply = source.resize(0.7);
expect(reply.action.ratio, "the reply's ratio").to_be_close_to(0.7, 0.001);
let tab = reply.snapshot.windows[0].tabs.find(|tab| tab.active);
expect(tab.layout.ratio, "the layout's ratio").to_be_close_to(0.7, 0.001);

let after = eventually(|| {
    let now = widths.call();
    expect(now.source, "the source's width").to_be_above(before.source);
    expect(now.sibling, "the sibling's width").to_be_below(before.sibling);
    expect(now.source + now.sibling, "the sum of the widths").to_be_close_to(before.source + before.sibling, 4);
    now
});

record(#{
    layout_ratio_applied: true,
    pty_columns_changed: true,
    source_columns_before: before.source,
    source_columns_after: after.source,
    sibling_columns_before: before.sibling,
    sibling_columns_after: after.sibling,
});
