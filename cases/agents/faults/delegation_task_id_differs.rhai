//! The callback has another task id than the reply.
import "../../faults/lib/plant" as plant;
caught_by("delegation", "the task in the callback");

plant::in_result("agent.delegate", || this.delegation.task_id += "0");
