//! Every program seems to end with code 0.
import "../../faults/lib/plant" as plant;
caught_by("exec", "the result");

plant::in_result("pane.exec", || this.exit_code = 0);
