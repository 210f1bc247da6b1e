//! A state from before `after_seq` ends the wait.
import "../../faults/lib/plant" as plant;
caught_by("wait", "a wait for a later idle state");

plant::in_params("agent.wait", || this.remove("after_seq"));
