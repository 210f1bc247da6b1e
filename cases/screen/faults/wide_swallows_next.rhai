//! The character after a row that a wide one has filled is lost.
import "lib/terminal" as terminal;
caught_by("wide_margin", "what follows a full row");

terminal::replace_bytes("中b", "中");
