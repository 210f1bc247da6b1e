//! Codex's question does not call for attention.
import "lib/broken" as broken;
caught_by("states[codex]", "the state after a question");

broken::ignore_event("PreToolUse");
