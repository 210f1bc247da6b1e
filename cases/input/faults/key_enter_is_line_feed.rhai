//! Enter sends a line feed.
import "lib/terminal" as terminal;
caught_by("keys", "enter in normal mode");

terminal::replace_input("\r", "\n");
