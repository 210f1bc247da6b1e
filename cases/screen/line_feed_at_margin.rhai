//! A line feed ends a pending wrap, so the next letter goes into the last column of the next row.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("pending wrap + LF");

// The cursor stops at the edge, so any column past the end means the last one.
const PAST_THE_END = 998;

let screen = canvas::draw(canvas::at(0, PAST_THE_END) + "a\nb");
expect(screen.cell(1, screen.columns - 1).text, "the last cell of the next row").to_equal("b");
