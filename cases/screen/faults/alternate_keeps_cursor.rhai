//! The cursor stays where it was on the alternate screen.
import "lib/terminal" as terminal;
caught_by("alternate_screen", "the cursor afterwards");

// After leaving, move the cursor to the row where the case left it on the alternate screen.
terminal::replace_bytes("\x1b[?1049l", "\x1b[?1049l\x1b[6;1H");
