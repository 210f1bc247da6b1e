//! An unknown pane is refused with the wrong code.
import "lib/broken" as broken;
caught_by("start_refusals", "an unknown pane");

broken::replace_refusal("agent.start", "target_not_found", "action_failed");
