//! The inner split comes back in the direction of the outer one.
import "../../faults/lib/plant" as plant;
caught_by("restored_splits", "the nesting");

plant::in_result("runtime.snapshot", || this.windows[0].tabs[0].layout.second.direction = "left_right");
