//! Delete sends the byte of Backspace.
import "lib/terminal" as terminal;
caught_by("keys", "delete in normal mode");

terminal::replace_key("delete", "backspace");
