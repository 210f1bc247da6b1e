//! The list shows every agent as idle.
import "../../faults/lib/plant" as plant;
caught_by("list", "the entry of the app's agent");

plant::in_result("agents.list", || this.agents.for_each(|| this.task_state = "idle"));
