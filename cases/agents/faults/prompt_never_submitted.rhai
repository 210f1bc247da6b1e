//! The prompt is typed, but Enter is never pressed.
import "../../faults/lib/plant" as plant;
caught_by("prompt", "the agent got no submitted prompt");

plant::in_params("agent.prompt", || this.submit = false);
