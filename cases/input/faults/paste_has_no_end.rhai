//! A paste lacks its closing bracket.
import "lib/terminal" as terminal;
caught_by("bracketed_paste", "a pasted word");

terminal::replace_input("\x1b[201~", "");
