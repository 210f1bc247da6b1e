//! Each way to erase takes the cells that it should, and no others.
import "lib/canvas" as canvas;

const ERASE_ABOVE = "\x1b[1J";
const ERASE_BELOW = "\x1b[0J";
const ERASE_TO_ROW_END = "\x1b[0K";
const ERASE_TO_ROW_START = "\x1b[1K";
const ERASE_ROW = "\x1b[2K";
const ERASE_TWO_CELLS = "\x1b[2X";
const DELETE_TWO_CELLS = "\x1b[2P";
const ERASE_TO_ROW_END_IN_BLUE = "\x1b[44m\x1b[K\x1b[m";

/// Writes "abcdef" on a row, and leaves the cursor on the "c".
fn letters_on(row) {
    canvas::at(row, 0) + "abcdef" + canvas::at(row, 2)
}

// Rows 0 and 9 are written only so that there is something above and below to erase.
let screen = canvas::draw(
    letters_on(0) +
    letters_on(1) + ERASE_ABOVE +
    letters_on(2) + ERASE_TO_ROW_END +
    letters_on(3) + ERASE_TO_ROW_START +
    letters_on(4) + ERASE_ROW +
    letters_on(5) + ERASE_TWO_CELLS +
    letters_on(6) + DELETE_TWO_CELLS +
    letters_on(7) + ERASE_TO_ROW_END_IN_BLUE +
    letters_on(9) +
    letters_on(8) + ERASE_BELOW
);
let lines = screen.lines;

expect(lines.extract(0, 2), "erasing above").to_equal(["", "   def"]);
expect(lines[2], "erasing to the end of the row").to_equal("ab");
expect(lines[3], "erasing to the start of the row").to_equal("   def");
expect(lines[4], "erasing a whole row").to_equal("");
expect(lines[5], "erasing two cells").to_equal("ab  ef");
expect(lines[6], "deleting two cells").to_equal("abef");
expect(screen.cell(7, screen.columns - 1).bg, "the background of erased cells").to_equal("blue");
expect(lines.extract(8, 2), "erasing below").to_equal(["ab", ""]);
expect(screen.cursor, "the cursor after erasing").to_include(#{ row: 8, column: 2 });
