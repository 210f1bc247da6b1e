//! A state that was there before satisfies the wait.
import "../../faults/lib/plant" as plant;
caught_by("wait", "`timeout`");

plant::in_params("pane.wait", || this.remove("after_seq"));
