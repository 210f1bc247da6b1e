//! The worker gets only the start of its task.
import "../../faults/lib/plant" as plant;
caught_by("delegation", "the worker's prompt");

plant::in_params("agent.delegate", || this.text.truncate(5));
