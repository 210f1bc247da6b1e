//! Each way to erase takes the cells that it should, and no others.
import "lib/canvas" as canvas;

/// Six letters on a row, then a control sequence with the cursor on the third.
fn on_row(row, sequence) {
    canvas::at(row, 0) + "abcdef" + canvas::at(row, 2) + "\x1b[" + sequence
}

let screen = canvas::draw([
    on_row(0, "m"), on_row(1, "1J"),
    on_row(2, "0K"), on_row(3, "1K"), on_row(4, "2K"), on_row(5, "2X"), on_row(6, "2P"),
    on_row(7, "44m\x1b[K\x1b[m"),
    on_row(9, "m"), on_row(8, "0J"),
].join(""));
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
