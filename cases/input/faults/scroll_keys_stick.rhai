//! Alternate scrolling cannot be turned off.
import "lib/terminal" as terminal;
caught_by("alternate_scroll", "the input once the mode is off");

terminal::ignore_output("\x1b[?1007l");
