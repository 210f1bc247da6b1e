//! Restoring the cursor leaves origin mode on.
import "lib/terminal" as terminal;
caught_by("restore_origin_mode", "the row of the home position");

terminal::replace_bytes("8\x1b[1;1H", "8\x1b[?6h");
