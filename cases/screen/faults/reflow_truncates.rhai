//! What no longer fits a narrowed row is cut off.
import "lib/terminal" as terminal;
caught_by("reflow", "the rest of the line");

terminal::change_rows(|rows| rows.filter(|row| !terminal::continues_long_line(row)));
