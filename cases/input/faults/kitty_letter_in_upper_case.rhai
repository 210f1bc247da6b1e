//! A letter is reported by the code of its capital.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "control+a in kitty mode");

terminal::replace_input("[97;5u", "[65;5u");
