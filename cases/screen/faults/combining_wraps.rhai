//! A mark on the last column goes to the next row.
import "lib/terminal" as terminal;
caught_by("combining", "a marked letter at the margin");

terminal::replace_bytes("o\u0308", "o \u0308");
