//! A new session counts as work.
import "lib/broken" as broken;
caught_by("states[claude]", "the state of a new session");

broken::mistake_event("SessionStart", "UserPromptSubmit");
