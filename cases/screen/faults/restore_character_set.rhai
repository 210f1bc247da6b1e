//! Restoring the cursor leaves the other character set in use.
import "lib/terminal" as terminal;
caught_by("restore_character_set", "the letter");

terminal::replace_bytes("8q", "8\x0eq");
