//! Compacting counts as a new session.
import "lib/broken" as broken;
caught_by("stray_hooks", "the pane after compacting");

broken::replace_in_hooks("compact", "startup");
