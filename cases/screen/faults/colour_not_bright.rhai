//! A bright colour is taken for the plain one.
import "lib/terminal" as terminal;
caught_by("colours", "the named colours");

terminal::mistakes("[92m", "[32m");
