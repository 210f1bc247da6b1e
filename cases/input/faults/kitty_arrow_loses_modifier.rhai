//! An arrow key loses its modifiers.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "control+left in kitty mode");

terminal::drop_modifiers("left");
