//! Bracketed paste cannot be turned off.
import "lib/terminal" as terminal;
caught_by("bracketed_paste", "unsafe_input_mode");

terminal::ignore_output("\x1b[?2004l");
