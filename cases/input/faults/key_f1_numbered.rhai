//! F1 is sent as rxvt sends it.
import "lib/terminal" as terminal;
caught_by("keys", "f1 in normal mode");

terminal::replace_input("\x1bOP", "\x1b[11~");
