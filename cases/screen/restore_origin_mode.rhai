//! Restoring the cursor also restores origin mode.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DECSC + DECRC + DECOM");

const REGION_OF_ROWS_1_TO_3 = "\x1b[2;4r";
const ORIGIN_MODE = "\x1b[?6h";
const SAVE_CURSOR = "\x1b7";
const RESTORE_CURSOR = "\x1b8";

let screen = canvas::draw(REGION_OF_ROWS_1_TO_3 + SAVE_CURSOR + ORIGIN_MODE + RESTORE_CURSOR + canvas::at(0, 0));
expect(screen.cursor.row, "the row of the home position").to_equal(0);
