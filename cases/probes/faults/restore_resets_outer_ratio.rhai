//! The outer split comes back in the middle.
import "../../faults/lib/plant" as plant;
caught_by("restored_splits", "the outer ratio");

plant::in_result("runtime.snapshot", || this.windows[0].tabs[0].layout.ratio = 0.5);
