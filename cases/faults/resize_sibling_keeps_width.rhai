//! The source grows, and its sibling keeps the width that it had.
import "lib/width" as width;
caught_by("resize", "the sibling's width");

width::after_resize(|before| before);
