//! Zooming a pane that is zoomed puts it back.
import "../../faults/lib/plant" as plant;
caught_by("zoom", "the zoomed tab");

plant::in_params("pane.zoom", || {
    let is_zoomed = app().pane().tab().state().get("zoomed_pane_id") != ();
    this.zoomed = !is_zoomed;
});
