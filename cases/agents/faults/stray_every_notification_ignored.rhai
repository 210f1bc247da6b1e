//! A notification about permission is ignored like the others.
import "lib/broken" as broken;
caught_by("stray_hooks", "the state after a notification about permission");

broken::ignore_event("Notification");
