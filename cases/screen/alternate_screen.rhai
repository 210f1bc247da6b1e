//! The alternate screen hides the main one, leaves nothing behind, and does not outlive a reset.
import "lib/canvas" as canvas;

const ENTER = "\x1b[?1049h";
const LEAVE = "\x1b[?1049l";
const RESET = "\x1bc";
// More rows than any screen has, so that some scroll off the top.
let visit = "main" + ENTER + "editor\x1bE".repeat(200) + canvas::at(5, 0);

let screen = canvas::draw("main" + ENTER + canvas::at(1, 0) + "editor");
expect(screen.crop(0, 2).lines, "the alternate screen").to_equal(["", "editor"]);

let pane = canvas::open();
screen = canvas::draw(pane, visit + LEAVE);
expect(screen.lines[0], "the main screen afterwards").to_equal("main");
expect(screen.cursor, "the cursor afterwards").to_include(#{ row: 0, column: 4 });
expect(pane.read(2000).text, "what is left of the visit").not.to_contain("editor");

// Only the main screen has a history, so that tells which one a reset has led to.
pane = canvas::open();
screen = canvas::draw(pane, visit + RESET + "first" + "\x1bE".repeat(200));
expect(pane.read(2000).text, "the history after a reset").to_contain("first");
