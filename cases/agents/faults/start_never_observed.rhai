//! An agent that runs still counts as not observed.
import "../../faults/lib/plant" as plant;
caught_by("start[claude]", "the agent once it runs");

plant::in_result("agent.get", || this.agent.observed = false);
