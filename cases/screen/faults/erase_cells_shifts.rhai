//! Erasing cells closes the gap.
import "lib/terminal" as terminal;
caught_by("erasing", "erasing two cells");

terminal::mistakes("[2X", "[2P");
