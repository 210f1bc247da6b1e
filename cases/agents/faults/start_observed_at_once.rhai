//! An agent counts as observed before it has run.
import "../../faults/lib/plant" as plant;
caught_by("start[claude]", "the new agent");

plant::in_result("agent.start", || this.action.agent.observed = true);
