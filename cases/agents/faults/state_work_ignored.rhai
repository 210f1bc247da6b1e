//! An agent that starts to work stays idle.
import "lib/broken" as broken;
caught_by("states[claude]", "the state at work");

broken::ignore_event("UserPromptSubmit");
