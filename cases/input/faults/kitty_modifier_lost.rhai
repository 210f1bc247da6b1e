//! Shift+Enter loses its Shift.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "shift+enter in kitty mode");

terminal::drop_modifiers("enter");
