//! A bright colour is taken for the plain one.
import "lib/terminal" as terminal;
caught_by("colours", "the named colours");

terminal::replace_bytes("[92m", "[32m");
