//! The alternate screen hides the main one, leaves nothing behind, and does not outlive a reset.
import "lib/canvas" as canvas;

const ENTER_ALTERNATE = "\x1b[?1049h";
const LEAVE_ALTERNATE = "\x1b[?1049l";
const FULL_RESET = "\x1bc";
// This is more rows than any screen has, so some of them scroll off the top.
const MANY_ROWS = 200;

let screen = canvas::draw("main" + ENTER_ALTERNATE + canvas::at(1, 0) + "editor");
expect(screen.crop(0, 2).lines, "the alternate screen").to_equal(["", "editor"]);

// The visit writes on the main screen, fills the alternate one, and moves the cursor there.
let editor_rows = ("editor" + canvas::NEXT_LINE).repeat(MANY_ROWS);
let visit = "main" + ENTER_ALTERNATE + editor_rows + canvas::at(5, 0);

let pane = canvas::open();
screen = canvas::draw(pane, visit + LEAVE_ALTERNATE);
expect(screen.lines[0], "the main screen afterwards").to_equal("main");
expect(screen.cursor, "the cursor afterwards").to_include(#{ row: 0, column: 4 });
expect(pane.read(2000).text, "what is left of the visit").not.to_contain("editor");

// Only the main screen has a history. If a word that scrolls away is kept, the reset went back there.
pane = canvas::open();
canvas::draw(pane, visit + FULL_RESET + "first" + canvas::NEXT_LINE.repeat(MANY_ROWS));
expect(pane.read(2000).text, "the history after a reset").to_contain("first");
