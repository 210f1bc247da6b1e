//! The session id in a hook is not read.
import "lib/broken" as broken;
caught_by("states[claude]", "the pane after SessionStart");

broken::replace_in_hooks("session_id", "unread");
