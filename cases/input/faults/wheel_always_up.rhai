//! The wheel always turns up.
import "../../faults/lib/plant" as plant;
caught_by("mouse_wheel", "a step down in the old form");

plant::in_params("pane.scroll", || this.lines = abs(this.lines));
