//! A param that does not exist is ignored.
import "../../faults/lib/plant" as plant;
caught_by("errors", "invalid_params");

plant::in_params("pane.read", || this.remove("no_such"));
