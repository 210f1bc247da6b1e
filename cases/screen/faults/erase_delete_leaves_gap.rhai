//! Deleting cells leaves a gap.
import "lib/terminal" as terminal;
caught_by("erasing", "deleting two cells");

terminal::mistakes("[2P", "[2X");
