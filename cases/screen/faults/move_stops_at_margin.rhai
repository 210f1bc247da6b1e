//! The cursor passes the margin of a scroll region.
import "lib/terminal" as terminal;
caught_by("move_stops_at_margin", "the cursor's row");

terminal::replace_bytes("[2;4r", "[r");
