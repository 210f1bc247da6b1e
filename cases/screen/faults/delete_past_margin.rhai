//! Deleting many characters takes the whole row.
import "lib/terminal" as terminal;
caught_by("delete_past_margin", "the row");

terminal::replace_bytes("[999P", "[2K");
