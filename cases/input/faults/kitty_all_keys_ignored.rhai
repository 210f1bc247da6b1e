//! Enter stays a carriage return, though all keys are to be reported.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "enter in kitty mode for all keys");

terminal::replace_input("\x1b[13u", "\r");
