//! A background runs on to the end of its row.
import "lib/terminal" as terminal;
caught_by("colours", "the cells around them");

terminal::replace_bytes("1;2;3mx", "1;2;3mx\x1b[K");
