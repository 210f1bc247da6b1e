//! A direct background is set as the foreground.
import "lib/terminal" as terminal;
caught_by("colours", "the backgrounds");

terminal::replace_bytes("[48;", "[38;");
