//! A resumed pane takes the first session that is reported.
import "lib/broken" as broken;
caught_by("recovery[claude]", "a pane whose session is not confirmed");

let has_restarted = false;
on_restart(|| has_restarted = true);
broken::in_each_pane(|| if has_restarted && "agent" in this { this.agent.session_id = "any"; });
