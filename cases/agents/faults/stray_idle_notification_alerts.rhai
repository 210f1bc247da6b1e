//! An idle notification calls for attention.
import "lib/broken" as broken;
caught_by("stray_hooks", "the pane after an idle notification");

broken::replace_in_hooks("idle_prompt", "permission_prompt");
