//! Every listed agent has the name of the one that the app started.
import "../../faults/lib/plant" as plant;
caught_by("list", "the name of the user's agent");

plant::in_result("agents.list", || this.agents.for_each(|| this.agent.name = "helper"));
