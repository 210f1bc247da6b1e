//! A wide character that does not fit is dropped.
import "lib/terminal" as terminal;
caught_by("wide_margin", "the row that it moved to");

terminal::replace_bytes("c文", "c ");
