//! Erasing to the end of a row spares the cursor's cell.
import "lib/terminal" as terminal;
caught_by("erasing", "to the end of the row");

terminal::mistakes("[0K", "[C\x1b[0K");
