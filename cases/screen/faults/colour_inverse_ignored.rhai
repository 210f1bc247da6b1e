//! Inverse video has no effect.
import "lib/terminal" as terminal;
caught_by("colours", "an inverse cell");

terminal::replace_bytes(";7m", "m");
