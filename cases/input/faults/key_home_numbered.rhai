//! Home is sent as on a VT220.
import "lib/terminal" as terminal;
caught_by("keys", "home in normal mode");

terminal::replace_input("\x1b[H", "\x1b[1~");
