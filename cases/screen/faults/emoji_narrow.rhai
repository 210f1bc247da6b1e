//! An emoji is one column wide.
import "lib/terminal" as terminal;
caught_by("combining", "an emoji to");

// The case draws its emoji at the start of this row.
const ROW = 3;

terminal::change_rows(|rows| {
    if rows[ROW][0][terminal::WIDTH] == 2 {
        rows[ROW][0][terminal::WIDTH] = 1;
        // A blank cell takes the freed column, so that the row keeps its width.
        let blank_cell = rows[ROW][-1];
        rows[ROW].insert(1, blank_cell);
    }
    rows
});
