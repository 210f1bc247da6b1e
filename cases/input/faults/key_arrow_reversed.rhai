//! Right sends the bytes of Left.
import "lib/terminal" as terminal;
caught_by("keys", "right in normal mode");

terminal::replace_key("right", "left");
