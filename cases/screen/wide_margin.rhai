//! A wide character is never cut in two, at the right margin or by another character.
import "lib/canvas" as canvas;

let pane = canvas::open();
let last_column = pane.screen().columns - 1;
let screen = canvas::draw(pane,
    // This one fits exactly into the last two columns.
    canvas::at(0, last_column - 2) + "a中b" +
    // This one has only the last column left.
    canvas::at(3, last_column - 1) + "c文d" +
    // The right half of this one is overwritten.
    canvas::at(6, 0) + "字e" + canvas::at(6, 1) + "f"
);

expect(screen.cell(0, last_column - 1), "a wide character that just fits").to_include(#{ text: "中", width: 2 });
expect(screen.lines[1], "what follows a full row").to_equal("b");

expect(screen.cell(3, last_column).text, "the column that was too narrow").to_equal(" ");
expect(screen.lines[4], "the row that it moved to").to_equal("文d");
expect(pane.text(), "the text across the margin").to_contain("c文d");

expect(screen.lines[6], "a wide character with a half overwritten").to_equal(" fe");
