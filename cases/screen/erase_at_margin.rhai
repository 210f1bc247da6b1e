//! Erasing a character ends a pending wrap, so the next letter takes the erased one's place.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("pending wrap + ECH");

// The cursor stops at the edge, so any column past the end means the last one.
const PAST_THE_END = 998;
const ERASE_CHARACTER = "\x1b[X";

let screen = canvas::draw(canvas::at(0, PAST_THE_END) + "a" + ERASE_CHARACTER + "b");
expect(screen.cell(0, screen.columns - 1).text, "the last cell of the row").to_equal("b");
