//! Erasing above from the second row leaves the first.
import "lib/terminal" as terminal;
caught_by("erase_above_second_row", "the first row");

terminal::replace_bytes("[1J", "[1K");
