//! A zoomed pane fills its tab until it is put back, and a lone pane cannot be zoomed.
import "../lib/shell" as shell;

requires("pane.zoom");
let left = shell::own_pane();
let tab = left.tab();
expect_error("invalid_state", || left.zoom(true));

shell::await_own_size(left);
let whole = shell::columns(left);
left.split("left_right");
let is_halved = || expect(shell::columns(left), "the width beside a sibling").to_be_below(whole - 4);
eventually(is_halved);

// Asked twice, since it must set the zoom and not toggle it.
left.zoom(true);
left.zoom(true);
expect(tab.state(), "the zoomed tab").to_include(#{ zoomed_pane_id: left.id, focused_pane_id: left.id });
eventually(|| expect(shell::columns(left), "the zoomed width").to_be_close_to(whole, 4));

left.zoom(false);
expect(tab.state().get("zoomed_pane_id"), "the zoomed pane after unzooming").to_be_one_of([()]);
eventually(is_halved);

record(#{ zoom_fills_tab: true, unzoom_restores: true, lone_pane_refused: true });
