//! Erasing to the end of a row spares the cursor's cell.
import "lib/terminal" as terminal;
caught_by("erasing", "to the end of the row");

// Move one column to the right before erasing.
terminal::replace_bytes("[0K", "[C\x1b[0K");
