//! Releases are never reported.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "escape in kitty mode with releases");

terminal::replace_output("[>3u", "[>1u");
