//! A combining mark moves the cursor.
import "lib/terminal" as terminal;
caught_by("combining", "the cell after the marks");

terminal::replace_bytes("\u0323", "\u0323 ");
