//! A long line wraps anew when its pane narrows, and joins up again when it widens.
import "../lib/shell" as shell;
import "lib/canvas" as canvas;

/// The rows from the long line to the short one, which a resize may move up or down.
fn paragraph(screen) {
    let rows = screen.lines.extract(screen.lines.index_of(|row| row.starts_with("<")));
    rows.extract(0, rows.index_of(|row| "short" in row) + 1)
}

fn screen_once(pane, has_width) {
    wait_for(|| {
        let screen = pane.screen();
        if has_width.call(screen.columns) { screen }
    })
}

let pane = canvas::open();
let whole = pane.screen().columns;
let long = "<" + "0123456789".repeat(whole).sub_string(0, whole * 3 / 4) + ">";
canvas::draw(pane, canvas::at(8, 0) + long + "\x1bEshort\x1bE");

let sibling = shell::own_split(pane, "left_right");
let narrow = screen_once(pane, |columns| columns < whole);
let rows = paragraph(narrow);
expect(rows[0], "the first row once narrow").to_equal(long.sub_string(0, narrow.columns));
expect(rows.get(1), "the rest of the line").to_equal(long.sub_string(narrow.columns));
expect(rows.get(2), "the line after a break").to_equal("short");
expect(pane.text(), "the text once narrow").to_contain(long);

shell::close(sibling);
let wide = screen_once(pane, |columns| columns == whole);
expect(paragraph(wide), "the rows once wide again").to_equal([long, "short"]);
