//! Leaving origin mode moves the cursor home.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DECOM reset");

const LEAVE_ORIGIN_MODE = "\x1b[?6l";

let screen = canvas::draw(canvas::at(2, 3) + LEAVE_ORIGIN_MODE);
expect(screen.cursor, "the cursor").to_include(#{ row: 0, column: 0 });
