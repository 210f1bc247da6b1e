//! The inner split comes back in the middle.
import "../../faults/lib/plant" as plant;
caught_by("restored_splits", "the inner ratio");

plant::in_result("runtime.snapshot", || this.windows[0].tabs[0].layout.second.ratio = 0.5);
