//! Striking through has no effect.
import "lib/terminal" as terminal;
caught_by("colours", "a cell's attributes");

terminal::mistakes("[9m", "[m");
