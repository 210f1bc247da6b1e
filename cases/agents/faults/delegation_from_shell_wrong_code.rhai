//! A task from a shell's pane is refused with the wrong code.
import "lib/broken" as broken;
caught_by("delegation_refusals", "a task from a shell");

broken::replace_refusal("agent.delegate", "origin_not_agent", "target_not_found");
