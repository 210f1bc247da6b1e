//! An agent still calls for attention after it has gone on.
import "lib/broken" as broken;
caught_by("states[claude]", "the state after using a tool");

broken::ignore_event("PostToolUse");
