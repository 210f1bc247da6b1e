//! Erasing above stops at the cursor's row.
import "lib/terminal" as terminal;
caught_by("erasing", "erasing above");

terminal::replace_bytes("[1J", "[1K");
