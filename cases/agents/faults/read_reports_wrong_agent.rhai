//! The reply names another agent.
import "../../faults/lib/plant" as plant;
caught_by("read", "the agent in the reply");

plant::in_result("agent.read", || this.agent.agent_id = "other");
