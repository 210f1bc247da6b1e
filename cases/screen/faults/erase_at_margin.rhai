//! A wrap is still pending after a character is erased.
import "lib/terminal" as terminal;
caught_by("erase_at_margin", "the last cell of the row");

terminal::replace_bytes("[Xb", "[X\r\nb");
