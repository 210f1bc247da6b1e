//! The text is that of the agent which has the focus.
import "../../faults/lib/plant" as plant;
caught_by("read", "the agent's text");

plant::in_params("agent.read", || this.agent = "bystander");
