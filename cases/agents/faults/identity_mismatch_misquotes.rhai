//! A mismatch names another generation than the one that was asked for.
import "../../faults/lib/plant" as plant;
caught_by("identity", "the details of the mismatch");

plant::in_params("agent.get", || if "generation" in this { this.generation += 1; });
