//! An emoji moves the cursor by three columns.
import "lib/terminal" as terminal;
caught_by("combining", "the cell after the emoji");

terminal::replace_bytes("😀", "😀 ");
