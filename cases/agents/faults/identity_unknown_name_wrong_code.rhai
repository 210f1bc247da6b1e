//! An unknown name is refused with the code for an unknown pane.
import "lib/broken" as broken;
caught_by("identity", "an unknown name");

broken::replace_refusal("agent.get", "agent_not_found", "target_not_found");
