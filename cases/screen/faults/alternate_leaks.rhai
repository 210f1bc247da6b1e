//! A row of the alternate screen ends up on the main one.
import "lib/terminal" as terminal;
caught_by("alternate_screen", "what is left of the visit");

// After leaving, save the cursor, write on the next row, and restore the cursor.
terminal::replace_bytes("\x1b[?1049l", "\x1b[?1049l\x1b7\x1bEeditor\x1b8");
