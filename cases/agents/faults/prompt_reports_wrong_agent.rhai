//! The reply names another agent.
import "../../faults/lib/plant" as plant;
caught_by("prompt", "the agent in the reply");

plant::in_result("agent.prompt", || this.action.agent.agent_id = "other");
