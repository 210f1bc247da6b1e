//! Splitting right and then down nests three panes; focus follows, and closing undoes it.
import "lib/shell" as shell;

fn leaf(pane) {
    #{ type: "pane", pane_id: pane.id }
}

let left = app().pane();
let tab = left.tab();

let right = left.split("left_right");
defer(|| shell::close(right));
let bottom = right.split("top_bottom");
defer(|| shell::close(bottom));

let state = tab.state();
expect(state.panes.len(), "the number of panes").to_equal(3);
expect(state.layout, "the layout").to_include(#{
    direction: "left_right",
    first: leaf(left),
    second: #{ direction: "top_bottom", first: leaf(right), second: leaf(bottom) },
});
expect(state.focused_pane_id, "the focused pane after a split").to_equal(bottom.id);

left.focus();
expect(tab.state().focused_pane_id, "the focused pane after window.focus").to_equal(left.id);

shell::close(bottom);
shell::close(right);
eventually(|| {
    expect(tab.panes(), "the panes left").to_equal([left]);
    expect(tab.state().layout, "the layout left").to_include(leaf(left));
});

record(#{
    pane_count: state.panes.len(),
    nested_directions_present: true,
    new_pane_focused: true,
    explicit_focus_applied: true,
});
