//! In origin mode, moving down by one row moves down by one row.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DECSTBM + DECOM set + CUD");

const REGION_OF_ROWS_2_TO_8 = "\x1b[3;9r";
// This also puts the cursor on the region's first row.
const ORIGIN_MODE = "\x1b[?6h";
const DOWN = "\x1b[B";

let screen = canvas::draw(REGION_OF_ROWS_2_TO_8 + ORIGIN_MODE + DOWN);
expect(screen.cursor.row, "the cursor's row").to_equal(3);
