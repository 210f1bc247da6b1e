//! Inverse video has no effect.
import "lib/terminal" as terminal;
caught_by("colours", "an inverse cell");

terminal::mistakes(";7m", "m");
