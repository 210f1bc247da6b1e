//! A reset ends the attributes, and leaves the colour.
import "lib/terminal" as terminal;
caught_by("colours", "a cell after a reset");

// The code 23 ends only the italics.
terminal::replace_bytes("[24mx\x1b[0m", "[24mx\x1b[23m");
