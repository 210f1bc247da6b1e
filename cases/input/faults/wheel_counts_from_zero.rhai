//! A report counts columns from 0.
import "../../faults/lib/plant" as plant;
caught_by("mouse_wheel", "a step up in the old form");

plant::in_params("pane.scroll", || this.column -= 1);
