//! Every split goes to the right.
import "lib/plant" as plant;
caught_by("split", "the nested layout");

plant::in_params("pane.split", || this.direction = "left_right");
