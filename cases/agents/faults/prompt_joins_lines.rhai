//! A prompt of two lines is accepted.
import "../../faults/lib/plant" as plant;
caught_by("prompt", "invalid_params");

plant::in_params("agent.prompt", || this.text.replace("\n", " "));
