//! Application cursor mode still changes the arrows.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "down in kitty mode for all keys");

terminal::replace_input("\x1b[B", "\x1bOB");
