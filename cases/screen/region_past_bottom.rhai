//! A scroll region that starts below the screen is ignored, so the cursor stays.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DECSTBM");

const REGION_BELOW_THE_SCREEN = "\x1b[998;999r";

let screen = canvas::draw("abc" + REGION_BELOW_THE_SCREEN);
expect(screen.cursor, "the cursor").to_include(#{ row: 0, column: 3 });
