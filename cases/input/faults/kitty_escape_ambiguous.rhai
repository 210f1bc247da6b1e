//! Escape is still a lone escape byte.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "escape in kitty mode");

terminal::replace_input("\x1b[27u", "\x1b");
