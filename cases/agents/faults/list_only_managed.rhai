//! An agent that the user typed is not listed.
import "../../faults/lib/plant" as plant;
caught_by("list", "the entry of the user's agent");

plant::in_result("agents.list", || this.agents.retain(|entry| "name" in entry.agent));
