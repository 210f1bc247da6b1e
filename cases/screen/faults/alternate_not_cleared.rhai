//! The alternate screen starts as a copy of the main one.
import "lib/terminal" as terminal;
caught_by("alternate_screen", "the alternate screen");

terminal::replace_bytes("\x1b[?1049h", "\x1b[?1049h\x1b[Hmain");
