//! New-line mode is ignored.
import "lib/terminal" as terminal;
caught_by("new_line_mode", "the cursor");

terminal::replace_bytes("[20h", "[20l");
