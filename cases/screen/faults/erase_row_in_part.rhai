//! Erasing a whole row starts at the cursor.
import "lib/terminal" as terminal;
caught_by("erasing", "erasing a whole row");

terminal::replace_bytes("[2K", "[0K");
