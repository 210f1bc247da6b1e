//! Half of a wide character is drawn in the last column.
import "lib/terminal" as terminal;
caught_by("wide_margin", "the column that was too narrow");

terminal::replace_bytes("c文", "c<文");
