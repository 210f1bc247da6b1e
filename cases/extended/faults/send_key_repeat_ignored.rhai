//! A key is pressed once, whatever `repeat` says.
import "../../faults/lib/plant" as plant;
caught_by("send_key", "the edited line's output");

plant::in_params("pane.send_key", || this.repeat = 1);
