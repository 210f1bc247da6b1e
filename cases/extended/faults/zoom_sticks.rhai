//! A zoomed pane cannot be put back.
import "../../faults/lib/plant" as plant;
caught_by("zoom", "after unzooming");

plant::in_params("pane.zoom", || this.zoomed = true);
