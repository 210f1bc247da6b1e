//! An agent that has quit still counts as active.
import "../../faults/lib/plant" as plant;
caught_by("endings", "an agent that has quit");

plant::in_result("agent.get", || this.agent.active = true);
