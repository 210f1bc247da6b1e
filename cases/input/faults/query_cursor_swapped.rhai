//! The report of the cursor has its column first.
import "lib/terminal" as terminal;
caught_by("queries", "the cursor after a move");

terminal::replace_input("3;7R", "7;3R");
