//! An error in a turn marks the pane itself as failed.
import "lib/broken" as broken;
caught_by("states[claude]", "the state after giving up");

broken::in_each_pane_after_hook(["StopFailure"], || this.task_state = "failed");
