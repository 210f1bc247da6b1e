//! Each way to erase takes the cells that it should, and no others.
import "lib/canvas" as canvas;

const ERASE_TO_ROW_END_IN_BLUE = "\x1b[44m\x1b[K\x1b[m";
// Five rows of letters, with the cursor on the "c" of the middle one.
let letters = ("abcdef" + canvas::NEXT_LINE).repeat(5) + canvas::at(2, 2);
let pane = canvas::open();

/// The five rows, if only the middle one has changed.
fn around(middle) {
    ["abcdef", "abcdef", middle, "abcdef", "abcdef"]
}

// Each is a variant with a verdict of its own, so that one that fails hides no other.
let ways = [
    #{ name: "above", bytes: "\x1b[1J", rows: ["", "", "   def", "abcdef", "abcdef"] },
    #{ name: "below", bytes: "\x1b[0J", rows: ["abcdef", "abcdef", "ab", "", ""] },
    #{ name: "to the end of the row", bytes: "\x1b[0K", rows: around("ab") },
    #{ name: "to the start of the row", bytes: "\x1b[1K", rows: around("   def") },
    #{ name: "a whole row", bytes: "\x1b[2K", rows: around("") },
    #{ name: "two cells", bytes: "\x1b[2X", rows: around("ab  ef") },
    #{ name: "by deleting two cells", bytes: "\x1b[2P", rows: around("abef") },
    #{ name: "in blue", bytes: ERASE_TO_ROW_END_IN_BLUE, rows: around("ab"), background: "blue" },
];
each("way", ways, |way| {
    let screen = canvas::draw(pane, letters + way.bytes);
    expect(screen.lines.extract(0, 5), `erasing ${way.name}`).to_equal(way.rows);
    expect(screen.cursor, "the cursor after erasing").to_include(#{ row: 2, column: 2 });
    let background = way.get("background") ?? "background";
    expect(screen.cell(2, screen.columns - 1).bg, "the background of erased cells").to_equal(background);
});
