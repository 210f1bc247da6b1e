//! A cursor key with a modifier starts with SS3 too.
import "lib/terminal" as terminal;
caught_by("application_cursor", "control+up in");

terminal::replace_input("\x1b[1;5A", "\x1bO1;5A");
