//! A new task is reported as completed.
import "../../faults/lib/plant" as plant;
caught_by("delegation", "the status of a new task");

plant::in_result("agent.delegate", || this.delegation.status = "completed");
