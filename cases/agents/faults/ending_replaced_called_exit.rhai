//! An agent that changes its session is said to have exited.
import "../../faults/lib/plant" as plant;
caught_by("endings", "an agent that has changed its session");

plant::in_result("agent.get", || this.agent.closed_reason = "agent_exited");
