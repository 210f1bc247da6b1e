//! Erasing above from the second row erases the first (ECMA-48, 8.3.39).
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("ED 1");

const ERASE_ABOVE = "\x1b[1J";

let screen = canvas::draw("first" + canvas::at(1, 0) + ERASE_ABOVE);
expect(screen.lines[0], "the first row").to_equal("");
