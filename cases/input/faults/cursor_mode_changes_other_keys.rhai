//! Page Up starts with SS3 too.
import "lib/terminal" as terminal;
caught_by("application_cursor", "page_up in");

terminal::replace_input("\x1b[5~", "\x1bO5~");
