//! Several modifiers do not add up.
import "lib/terminal" as terminal;
caught_by("modifiers", "shift+alt+control+end in");

terminal::replace_input("1;8F", "1;5F");
