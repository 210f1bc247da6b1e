//! The flags take effect, and the query for them gets no answer.
import "lib/terminal" as terminal;
caught_by("kitty_keys", "the reported flags");

terminal::ignore_output("\x1b[?u");
