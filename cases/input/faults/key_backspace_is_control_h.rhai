//! Backspace sends Control+H.
import "lib/terminal" as terminal;
caught_by("keys", "backspace in normal mode");

terminal::replace_input("\x7f", "\x08");
