//! The reply names another ratio.
import "lib/plant" as plant;
caught_by("resize", "the reply's ratio");

plant::in_result("pane.resize", || this.action.ratio = 0.702);
