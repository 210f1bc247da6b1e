//! A long line wraps anew when its pane narrows, and joins up again when it widens.
import "../lib/shell" as shell;
import "lib/canvas" as canvas;

/// The rows from the long line to the short one. A resize may move them up or down, so search for them.
fn drawn_rows(screen) {
    let first = screen.lines.index_of(|row| row.starts_with("<"));
    let rows = screen.lines.extract(first);
    let last = rows.index_of(|row| "short" in row);
    rows.extract(0, last + 1)
}

/// Waits until the closure accepts the screen's width, and returns that screen.
fn wait_for_width(pane, is_wanted) {
    wait_for(|| {
        let screen = pane.screen();
        if is_wanted.call(screen.columns) { screen } else { () }
    })
}

// The long line takes three quarters of the width, so it needs two rows once the pane is halved.
let pane = canvas::open();
let full_width = pane.screen().columns;
let digits = "0123456789".repeat(full_width).sub_string(0, full_width * 3 / 4);
let long_line = "<" + digits + ">";
canvas::draw(pane, canvas::at(8, 0) + long_line + canvas::NEXT_LINE + "short" + canvas::NEXT_LINE);

let sibling = shell::own_split(pane, "left_right");
let narrow = wait_for_width(pane, |columns| columns < full_width);
let rows = drawn_rows(narrow);
expect(rows[0], "the first row once narrow").to_equal(long_line.sub_string(0, narrow.columns));
expect(rows.get(1), "the rest of the line").to_equal(long_line.sub_string(narrow.columns));
expect(rows.get(2), "the line after a break").to_equal("short");
expect(pane.text(), "the text once narrow").to_contain(long_line);

shell::close(sibling);
let wide = wait_for_width(pane, |columns| columns == full_width);
expect(drawn_rows(wide), "the rows once wide again").to_equal([long_line, "short"]);
