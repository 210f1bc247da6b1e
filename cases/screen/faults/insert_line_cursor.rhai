//! Inserting a line leaves the cursor in its column.
import "lib/terminal" as terminal;
caught_by("insert_line_cursor", "the cursor");

terminal::replace_bytes("[L", "[T");
