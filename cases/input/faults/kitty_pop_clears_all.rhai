//! A pop clears the whole stack of flags.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "the flags after a pop");

terminal::replace_output("[<u", "[<9u");
