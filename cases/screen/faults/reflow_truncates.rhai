//! What no longer fits a narrowed row is cut off.
import "lib/terminal" as terminal;
caught_by("reflow", "the rest of the line");

terminal::in_rows(|| this.retain(|row| row[0][0] !in "0123456789"));
