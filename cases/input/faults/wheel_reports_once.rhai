//! Several lines give one report.
import "../../faults/lib/plant" as plant;
caught_by("mouse_wheel", "three steps down");

plant::in_params("pane.scroll", || this.lines = sign(this.lines));
