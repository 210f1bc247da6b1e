//! The numbers of the function keys have no gap.
import "lib/terminal" as terminal;
caught_by("keys", "f6 in normal mode");

terminal::replace_input("\x1b[17~", "\x1b[16~");
