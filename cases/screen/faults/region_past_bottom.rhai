//! A scroll region below the screen moves the cursor home.
import "lib/terminal" as terminal;
caught_by("region_past_bottom", "the cursor");

terminal::replace_bytes("[998;999r", "[r");
