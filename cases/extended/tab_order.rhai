//! A tab can be moved to either end, and closing it leaves the others as they were.
import "../lib/shell" as shell;

/// Tabs have no ids, so each one is identified by its focused pane.
fn tab_order(window) {
    window.state().tabs.map(|tab| tab.focused_pane_id)
}

requires("tab.move");
let window = app().window();
let others = tab_order(window);

let pane = shell::own_pane();
let tab = pane.tab();

tab.move_to(0);
expect(tab_order(window), "the order after a move to the front").to_equal([pane.id] + others);
tab.move_to(others.len());
expect(tab_order(window), "the order after a move to the back").to_equal(others + [pane.id]);
expect_error("target_not_found", || tab.move_to(others.len() + 1));

shell::close(tab);
eventually(|| expect(tab_order(window), "the tabs left").to_equal(others));

record(#{ tab_moved: true, tab_closed: true });
