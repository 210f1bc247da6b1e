//! The column that a wide character left empty is read as a space.
import "lib/terminal" as terminal;
caught_by("wide_margin", "the text across the margin");

terminal::replace_bytes("c文", "c 文");
