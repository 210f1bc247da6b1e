//! A key is pressed once, whatever `repeat` says.
import "../../faults/lib/plant" as plant;
caught_by("keys", "a repeated key");

plant::in_params("pane.send_key", || this.repeat = 1);
