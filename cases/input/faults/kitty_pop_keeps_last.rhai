//! The flags that were pushed first can never be popped.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "escape in normal mode again");

terminal::replace_output("[>1u", "[>1u\x1b[>1u");
