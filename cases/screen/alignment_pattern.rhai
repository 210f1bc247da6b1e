//! The screen alignment pattern moves the cursor home.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DECALN");

const ALIGNMENT_PATTERN = "\x1b#8";

let screen = canvas::draw(canvas::at(2, 3) + ALIGNMENT_PATTERN);
expect(screen.cursor, "the cursor").to_include(#{ row: 0, column: 0 });
