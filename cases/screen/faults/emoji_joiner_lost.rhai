//! The joiners in an emoji are dropped.
import "lib/terminal" as terminal;
caught_by("combining", "a joined emoji");

terminal::replace_bytes("\u200d", "");
