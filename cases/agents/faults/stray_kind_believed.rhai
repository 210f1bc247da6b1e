//! A hook from another kind of agent is believed.
import "lib/broken" as broken;
caught_by("stray_hooks", "the pane after another kind's turn");

broken::replace_in_hooks("source=codex", "source=claude");
