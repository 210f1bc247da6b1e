//! An agent that is found by its name has another generation.
import "../../faults/lib/plant" as plant;
caught_by("identity", "the agent by its name");

plant::in_result("agent.get", || this.agent.generation += 1);
