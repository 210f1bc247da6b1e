//! A read of more than 2000 lines is accepted.
import "../../faults/lib/plant" as plant;
caught_by("read", "invalid_params");

plant::in_params("agent.read", || if "lines" in this { this.lines = min(this.lines, 2000); });
