//! Erasing to the start of a row spares the cursor's cell.
import "lib/terminal" as terminal;
caught_by("erasing", "to the start of the row");

// Move one column to the left before erasing.
terminal::replace_bytes("[1K", "[D\x1b[1K");
