//! The pane does not say that it has had a hook.
import "lib/broken" as broken;
caught_by("states[claude]", "the pane's agent");

broken::in_each_pane(|| if "agent" in this { this.agent.hook_seen = false; });
