//! A combining mark shares the cell of its base, and an emoji takes two columns.
import "lib/canvas" as canvas;

const E_WITH_TWO_MARKS = "e\u0301\u0323";
const O_WITH_MARK = "o\u0308";
// Zero-width joiners make these three emoji into one.
const FAMILY = "👨\u200d👩\u200d👧";

let pane = canvas::open();
let last_column = pane.screen().columns - 1;
let screen = canvas::draw(pane,
    E_WITH_TWO_MARKS + "x" +
    canvas::at(1, last_column) + O_WITH_MARK + "y" +
    canvas::at(3, 0) + "😀z" +
    canvas::at(4, 0) + FAMILY
);

expect(screen.cell(0, 0), "a letter with two marks").to_include(#{ text: E_WITH_TWO_MARKS, width: 1 });
expect(screen.cell(0, 1).text, "the cell after the marks").to_equal("x");
expect(screen.cell(1, last_column).text, "a marked letter at the margin").to_equal(O_WITH_MARK);

expect(screen.cell(3, 0), "an emoji").to_include(#{ text: "😀", width: 2 });
expect(screen.cell(3, 2).text, "the cell after the emoji").to_equal("z");
// Terminals differ on how wide a joined emoji is, but none may lose a part of it.
expect(screen.lines[4], "a joined emoji").to_equal(FAMILY);
