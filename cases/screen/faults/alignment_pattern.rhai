//! The alignment pattern leaves the cursor where it is.
import "lib/terminal" as terminal;
caught_by("alignment_pattern", "the cursor");

terminal::replace_bytes("#8", "#8\x1b[3;4H");
