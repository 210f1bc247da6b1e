//! The 256 colours are counted from 1.
import "lib/terminal" as terminal;
caught_by("colours", "a colour of the 256");

terminal::replace_bytes("5;196", "5;195");
