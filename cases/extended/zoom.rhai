//! A zoomed pane fills its tab until it is put back, and a lone pane cannot be zoomed.
import "../lib/shell" as shell;

// Dividers and rounding may cost this many columns.
const TOLERANCE = 4;

requires("pane.zoom");
let left = shell::own_pane();
let tab = left.tab();
expect_error("invalid_state", || left.zoom(true));

shell::await_own_size(left);
let full_width = shell::columns(left);
left.split("left_right");
let expect_narrowed = || expect(shell::columns(left), "the width beside a sibling").to_be_below(full_width - TOLERANCE);
eventually(expect_narrowed);

// Zoom twice, because the request must set the zoom and not toggle it.
left.zoom(true);
left.zoom(true);
expect(tab.state(), "the zoomed tab").to_include(#{ zoomed_pane_id: left.id, focused_pane_id: left.id });
eventually(|| expect(shell::columns(left), "the zoomed width").to_be_close_to(full_width, TOLERANCE));

left.zoom(false);
expect(tab.state().get("zoomed_pane_id"), "the zoomed pane after unzooming").to_equal(());
eventually(expect_narrowed);

record(#{ zoom_fills_tab: true, unzoom_restores: true, lone_pane_refused: true });
