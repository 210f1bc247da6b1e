//! An interrupted codex goes on running.
import "lib/broken" as broken;
caught_by("states[codex]", "the state after giving up");

broken::ignore_event("Interrupt");
