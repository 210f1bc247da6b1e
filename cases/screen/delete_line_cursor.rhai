//! Deleting a line moves the cursor to the first column (ECMA-48, 8.3.32).
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DL");

const DELETE_LINE = "\x1b[M";

let screen = canvas::draw("abc" + DELETE_LINE);
expect(screen.cursor, "the cursor").to_include(#{ row: 0, column: 0 });
