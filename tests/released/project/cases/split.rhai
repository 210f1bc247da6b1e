//! Splitting right and then down nests three panes; focus follows, and closing undoes it.
import "lib/shell" as shell;

fn leaf(pane) {
    #{ type: "pane", pane_id: pane.id }
}

fn expect_focus(pane, when) {
    let window = pane.window().state();
    expect(window.focused_pane_id, `the window's focus ${when}`).to_equal(pane.id);
    expect(window.tabs[window.active_tab].focused_pane_id, `the tab's focus ${when}`).to_equal(pane.id);
}

let left = app().pane();
let tab = left.tab();

let right = left.split("left_right");
defer(|| shell::discard(right));
let bottom = right.split("top_bottom");
defer(|| shell::discard(bottom));

let state = tab.state();
expect(state.panes.len(), "the number of panes").to_equal(3);
expect(state.layout, "the nested layout").to_include(#{
    direction: "left_right",
    first: leaf(left),
    second: #{ direction: "top_bottom", first: leaf(right), second: leaf(bottom) },
});
expect_focus(bottom, "after a split");

left.focus();
expect_focus(left, "after window.focus");

shell::close(bottom);
shell::close(right);
eventually(|| {
    let now = tab.state();
    expect(now.panes.map(|pane| pane.id), "the panes left").to_equal([left.id]);
    expect(now.layout, "the layout left").to_include(leaf(left));
});

record(#{
    pane_count: state.panes.len(),
    nested_directions_present: true,
    new_pane_focused: true,
    explicit_focus_applied: true,
});
