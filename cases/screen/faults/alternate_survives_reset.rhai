//! A reset clears the alternate screen, and stays on it.
import "lib/terminal" as terminal;
caught_by("alternate_screen", "the history after a reset");

terminal::replace_bytes("\x1bc", "\x1b[2J\x1b[H");
