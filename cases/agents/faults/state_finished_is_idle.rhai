//! An agent that has finished its turn is only idle.
import "lib/broken" as broken;
caught_by("states[claude]", "the state after the turn");

broken::mistake_event("Stop", "StopFailure");
