//! Deleting more characters than the rest of the row has leaves those before the cursor (ECMA-48, 8.3.26).
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DCH");

const DELETE_MANY = "\x1b[999P";

let screen = canvas::draw("abcdef" + canvas::at(0, 3) + DELETE_MANY);
expect(screen.lines[0], "the row").to_equal("abc");
