//! Restoring the cursor also restores which character set is in use.
import "lib/canvas" as canvas;
import "lib/known" as known;
known::may_fail("DECSC + DECRC + SO");

const LINES_AS_SECOND_SET = "\x1b)0";
const USE_SECOND_SET = "\x0e";
const SAVE_CURSOR = "\x1b7";
const RESTORE_CURSOR = "\x1b8";

let screen = canvas::draw(LINES_AS_SECOND_SET + SAVE_CURSOR + USE_SECOND_SET + RESTORE_CURSOR + "q");
expect(screen.lines[0], "the letter").to_equal("q");
