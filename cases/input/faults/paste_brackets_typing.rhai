//! Typed text is bracketed too.
import "lib/terminal" as terminal;
caught_by("bracketed_paste", "typed text");

terminal::replace_input("typed", "\x1b[200~typed\x1b[201~");
