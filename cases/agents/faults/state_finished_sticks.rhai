//! An agent that has finished once never runs again.
import "lib/broken" as broken;
caught_by("states[claude]", "the state in a second turn");

broken::in_each_pane_after_hook(["Done."], || this.task_state = "finished");
