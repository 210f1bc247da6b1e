//! F3 keeps the letter that a report of the cursor ends in.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "shift+f3 in kitty mode");

terminal::replace_input("[13;2~", "[1;2R");
