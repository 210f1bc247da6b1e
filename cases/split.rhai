//! Splitting right and then down nests three panes; focus follows, and closing undoes it.
import "lib/shell" as shell;

fn leaf(pane) {
    #{ type: "pane", pane_id: pane.id }
}

fn active_tab(window) {
    window.tabs[window.active_tab]
}

fn expect_focus(window, pane, when) {
    expect(window.focused_pane_id, `the window's focus ${when}`).to_equal(pane.id);
    expect(active_tab(window).focused_pane_id, `the tab's focus ${when}`).to_equal(pane.id);
}

let left = shell::current_pane();
let window = left.window();
let right = shell::own_split(left, "left_right");
let bottom = shell::own_split(right, "top_bottom");

let nested = window.state();
let state = active_tab(nested);
expect(state.panes.len(), "the number of panes").to_equal(3);
expect(state.layout, "the nested layout").to_include(#{
    direction: "left_right",
    first: leaf(left),
    second: #{ direction: "top_bottom", first: leaf(right), second: leaf(bottom) },
});
expect_focus(nested, bottom, "after a split");

left.focus();
expect_focus(window.state(), left, "after window.focus");

shell::close(bottom);
shell::close(right);
eventually(|| {
    let now = active_tab(window.state());
    expect(now.panes.map(|pane| pane.id), "the panes left").to_equal([left.id]);
    expect(now.layout, "the layout left").to_include(leaf(left));
});

record(#{
    pane_count: state.panes.len(),
    nested_directions_present: true,
    new_pane_focused: true,
    explicit_focus_applied: true,
});
