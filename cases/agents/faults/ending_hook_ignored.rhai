//! An agent stays in its pane after it has ended its session.
import "lib/broken" as broken;
caught_by("endings", "agent after SessionEnd");

broken::ignore_event("SessionEnd");
