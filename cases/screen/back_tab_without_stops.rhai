//! With no tab stop to its left, a backward tab moves the cursor to the first column.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("TBC + CBT");

const CLEAR_TAB_STOPS = "\x1b[3g";
const BACK_TAB = "\x1b[Z";

let screen = canvas::draw(CLEAR_TAB_STOPS + "abc" + BACK_TAB);
expect(screen.cursor.column, "the cursor's column").to_equal(0);
