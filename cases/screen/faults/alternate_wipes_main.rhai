//! The main screen is empty after a visit to the alternate one.
import "lib/terminal" as terminal;
caught_by("alternate_screen", "the main screen afterwards");

terminal::replace_bytes("\x1b[?1049l", "\x1b[?1049l\x1b[2K");
