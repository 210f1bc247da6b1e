//! Erasing cells closes the gap.
import "lib/terminal" as terminal;
caught_by("erasing", "erasing two cells");

terminal::replace_bytes("[2X", "[2P");
