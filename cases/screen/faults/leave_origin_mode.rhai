//! Leaving origin mode leaves the cursor where it is.
import "lib/terminal" as terminal;
caught_by("leave_origin_mode", "the cursor");

terminal::replace_bytes("[?6l", "[m");
