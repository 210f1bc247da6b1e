//! Control+S types the letter.
import "lib/terminal" as terminal;
caught_by("modifiers", "control+s in");

terminal::replace_input("\x13", "s");
