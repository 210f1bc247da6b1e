//! Inserting a line moves the cursor to the first column, as deleting one does.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("IL");

const INSERT_LINE = "\x1b[L";

let screen = canvas::draw("abc" + INSERT_LINE);
expect(screen.cursor, "the cursor").to_include(#{ row: 0, column: 0 });
