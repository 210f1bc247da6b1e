//! A move in origin mode adds the top margin again.
import "lib/terminal" as terminal;
caught_by("move_in_origin_mode", "the cursor's row");

terminal::replace_bytes("[B", "[3B");
