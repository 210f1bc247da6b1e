//! A wide character wraps though it would just fit.
import "lib/terminal" as terminal;
caught_by("wide_margin", "that just fits");

terminal::replace_bytes("a中", "a 中");
