//! Growing one side of a split widens its PTY and narrows the other.
import "lib/shell" as shell;

let source = app().pane();
let sibling = source.split("left_right");
defer(|| shell::close(sibling));

let widths = || #{ source: shell::columns(source), sibling: shell::columns(sibling) };

// A PTY follows the layout a frame later, so first let the split itself arrive.
let before = eventually(|| {
    let now = widths.call();
    expect(now.source, "the source's width after the split").to_be_close_to(now.sibling, 4);
    now
});

let reply = source.resize(0.7);
expect(reply.action.ratio, "the reply's ratio").to_be_close_to(0.7, 0.001);
let tab = reply.snapshot.windows[0].tabs[source.tab().state().index];
expect(tab.layout.ratio, "the layout's ratio").to_be_close_to(0.7, 0.001);

let after = eventually(|| {
    let now = widths.call();
    expect(now.source, "the source's width").to_be_above(before.source);
    expect(now.sibling, "the sibling's width").to_be_below(before.sibling);
    expect(now.source + now.sibling, "their sum").to_be_close_to(before.source + before.sibling, 4);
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
