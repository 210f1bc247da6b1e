//! Any process can set the state of another pane's agent.
import "lib/broken" as broken;
caught_by("other_pane", "the neighbour's state after the hook");

broken::in_each_pane_after_hook(["UserPromptSubmit"], || this.task_state = "running");
