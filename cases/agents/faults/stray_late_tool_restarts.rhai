//! A late report of a tool makes a finished agent run again.
import "lib/broken" as broken;
caught_by("stray_hooks", "the pane after a late report of a tool");

broken::mistake_event("PostToolUse", "UserPromptSubmit");
