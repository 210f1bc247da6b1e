//! The number of lines is ignored.
import "../../faults/lib/plant" as plant;
caught_by("read", "the number of lines in a short read");

plant::in_params("agent.read", || this.remove("lines"));
