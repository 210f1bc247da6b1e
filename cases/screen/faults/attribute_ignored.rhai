//! Striking through has no effect.
import "lib/terminal" as terminal;
caught_by("colours", "a cell's attributes");

terminal::replace_bytes("[9m", "[m");
