//! Each side moves the right way, but the sibling loses far more than the source gains.
import "lib/width" as width;
caught_by("resize", "the sum of the widths");

width::after_resize(|before| before / 4);
