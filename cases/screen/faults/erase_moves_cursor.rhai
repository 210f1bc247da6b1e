//! Erasing below sends the cursor home.
import "lib/terminal" as terminal;
caught_by("erasing", "the cursor after erasing");

terminal::replace_bytes("[0J", "[0J\x1b[H");
