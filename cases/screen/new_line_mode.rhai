//! In new-line mode, a line feed also moves the cursor to the first column.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("LNM set");

const NEW_LINE_MODE = "\x1b[20h";

let screen = canvas::draw(NEW_LINE_MODE + "abc\n");
expect(screen.cursor, "the cursor").to_include(#{ row: 1, column: 0 });
