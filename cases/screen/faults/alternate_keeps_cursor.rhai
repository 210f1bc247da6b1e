//! The cursor stays where it was on the alternate screen.
import "lib/terminal" as terminal;
caught_by("alternate_screen", "the cursor afterwards");

terminal::mistakes("\x1b[?1049l", "\x1b[?1049l\x1b[6;1H");
