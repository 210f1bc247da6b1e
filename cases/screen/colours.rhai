//! Each colour and attribute reaches the cells that it is set for, and no others.
import "lib/canvas" as canvas;

/// A letter for each SGR code, with a full reset after it.
fn letters(codes) {
    codes.map(|code| "\x1b[" + code + "mx\x1b[0m").join("")
}

let attributes = #{ bold: 1, dim: 2, italic: 3, underline: 4, hidden: 8, strike: 9 };
let screen = canvas::draw([
    letters(["31", "92", "38;5;196", "38;2;12;34;56"]),
    letters(["44", "48;2;1;2;3"]),
    letters(["31;42;7"]),
    letters(attributes.values()),
    "\x1b[3;4;35mx\x1b[24mx\x1b[0mx",
].join("\x1bE"));

expect([0, 1].map(|column| screen.cell(0, column).fg), "the named colours").to_equal(["red", "bright_green"]);
expect(screen.cell(0, 2).fg, "a colour of the 256").to_equal("palette:196");
expect(screen.cell(0, 3).fg, "a direct colour").to_equal("#0c2238");
expect([0, 1].map(|column| screen.cell(1, column).bg), "the backgrounds").to_equal(["blue", "#010203"]);
expect(screen.cell(2, 0), "an inverse cell").to_include(#{ fg: "green", bg: "red" });

for (name, column) in attributes.keys() {
    let cell = screen.cell(3, column);
    expect(attributes.keys().filter(|key| cell[key]), "a cell's attributes").to_equal([name]);
}
expect(screen.cell(4, 1), "a cell after one attribute ends").to_include(#{ italic: true, underline: false });
expect(screen.cell(4, 2), "a cell after a reset").to_include(#{ italic: false, fg: "foreground" });

expect(screen.crop(0, 5), "the cells around them").to_match_snapshot("letters");
