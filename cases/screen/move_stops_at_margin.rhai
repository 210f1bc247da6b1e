//! Moving down inside a scroll region stops at its bottom margin.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DECSTBM + CUD");

const REGION_OF_ROWS_1_TO_3 = "\x1b[2;4r";
const DOWN_NINE = "\x1b[9B";

let screen = canvas::draw(REGION_OF_ROWS_1_TO_3 + canvas::at(2, 0) + DOWN_NINE);
expect(screen.cursor.row, "the cursor's row").to_equal(3);
