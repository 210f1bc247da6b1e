//! The wheel presses the opposite arrow key.
import "../../faults/lib/plant" as plant;
caught_by("alternate_scroll", "a step up");

plant::in_params("pane.scroll", || this.lines = -this.lines);
