//! The report of the cursor takes a wide character for one column.
import "lib/terminal" as terminal;
caught_by("queries", "the cursor after text");

terminal::replace_output("中", "x");
