//! Splitting right and then down nests three panes; focus follows, and closing undoes it.
import "lib/shell" as shell;

/// How a pane appears in a layout.
fn leaf(pane) {
    #{ type: "pane", pane_id: pane.id }
}

fn active_tab(window_state) {
    window_state.tabs[window_state.active_tab]
}

fn expect_focus(window_state, pane, when) {
    expect(window_state.focused_pane_id, `the window's focus ${when}`).to_equal(pane.id);
    expect(active_tab(window_state).focused_pane_id, `the tab's focus ${when}`).to_equal(pane.id);
}

let left = shell::current_pane();
let window = left.window();
let right = shell::own_split(left, "left_right");
let bottom = shell::own_split(right, "top_bottom");

let after_splits = window.state();
let split_tab = active_tab(after_splits);
expect(split_tab.panes.len(), "the number of panes").to_equal(3);
expect(split_tab.layout, "the nested layout").to_include(#{
    direction: "left_right",
    first: leaf(left),
    second: #{ direction: "top_bottom", first: leaf(right), second: leaf(bottom) },
});
expect_focus(after_splits, bottom, "after a split");

left.focus();
expect_focus(window.state(), left, "after window.focus");

shell::close(bottom);
shell::close(right);
eventually(|| {
    let tab = active_tab(window.state());
    expect(tab.panes.map(|pane| pane.id), "the panes left").to_equal([left.id]);
    expect(tab.layout, "the layout left").to_include(leaf(left));
});

record(#{
    pane_count: split_tab.panes.len(),
    nested_directions_present: true,
    new_pane_focused: true,
    explicit_focus_applied: true,
});
