//! Each colour and attribute reaches the cells that it is set for, and no others.
import "lib/canvas" as canvas;

/// The control sequence (SGR) that sets colours and attributes. The code 0 resets them all.
fn style(codes) {
    "\x1b[" + codes + "m"
}

/// An "x" in each of these styles, with a reset after each one.
fn letters(styles) {
    styles.map(|codes| style(codes) + "x" + style(0)).join("")
}

let attributes = #{ bold: 1, dim: 2, italic: 3, underline: 4, hidden: 8, strike: 9 };
let rows = [
    // Row 0 has foregrounds: red, bright green, number 196 of the 256, and a direct RGB colour.
    letters(["31", "92", "38;5;196", "38;2;12;34;56"]),
    // Row 1 has backgrounds: blue, and a direct colour.
    letters(["44", "48;2;1;2;3"]),
    // Row 2 is red on green, in inverse video.
    letters(["31;42;7"]),
    // Row 3 has one letter for each attribute.
    letters(attributes.values()),
    // Row 4 starts italic, underlined and magenta. Then the underline ends, and then the rest does.
    style("3;4;35") + "x" + style(24) + "x" + style(0) + "x",
];
let screen = canvas::draw(rows.join(canvas::NEXT_LINE));

expect([screen.cell(0, 0).fg, screen.cell(0, 1).fg], "the named colours").to_equal(["red", "bright_green"]);
expect(screen.cell(0, 2).fg, "a colour of the 256").to_equal("palette:196");
expect(screen.cell(0, 3).fg, "a direct colour").to_equal("#0c2238");
expect([screen.cell(1, 0).bg, screen.cell(1, 1).bg], "the backgrounds").to_equal(["blue", "#010203"]);
expect(screen.cell(2, 0), "an inverse cell").to_include(#{ fg: "green", bg: "red" });

for (attribute, column) in attributes.keys() {
    let cell = screen.cell(3, column);
    let set_attributes = attributes.keys().filter(|name| cell[name]);
    expect(set_attributes, "a cell's attributes").to_equal([attribute]);
}
expect(screen.cell(4, 1), "a cell after one attribute ends").to_include(#{ italic: true, underline: false });
expect(screen.cell(4, 2), "a cell after a reset").to_include(#{ italic: false, fg: "foreground" });

// The snapshot covers every cell of these rows, so it also shows a style that has spread too far.
expect(screen.crop(0, 5), "the cells around them").to_match_snapshot("letters");
