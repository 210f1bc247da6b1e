//! Deleting cells leaves a gap.
import "lib/terminal" as terminal;
caught_by("erasing", "erasing by deleting two cells");

terminal::replace_bytes("[2P", "[2X");
