//! A wide character wraps though it would just fit.
import "lib/terminal" as terminal;
caught_by("wide_margin", "one that just fits");

terminal::mistakes("a中", "a 中");
