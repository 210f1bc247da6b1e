//! Two answers come in the wrong order.
import "lib/terminal" as terminal;
caught_by("queries", "two answers in a row");

terminal::replace_input("\x1b[0n\x1b[1;1R", "\x1b[1;1R\x1b[0n");
