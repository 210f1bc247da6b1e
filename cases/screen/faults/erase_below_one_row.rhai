//! Erasing below stops at the cursor's row.
import "lib/terminal" as terminal;
caught_by("erasing", "erasing below");

terminal::replace_bytes("[0J", "[0K");
