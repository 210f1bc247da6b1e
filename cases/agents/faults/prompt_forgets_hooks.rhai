//! After a prompt, the pane says that it has never had a hook.
import "lib/broken" as broken;
caught_by("prompt", "the pane after a prompt");

broken::in_each_pane(|| if this.task_state == "running" && "agent" in this { this.agent.hook_seen = false; });
