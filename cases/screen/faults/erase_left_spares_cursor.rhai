//! Erasing to the start of a row spares the cursor's cell.
import "lib/terminal" as terminal;
caught_by("erasing", "to the start of the row");

terminal::mistakes("[1K", "[D\x1b[1K");
