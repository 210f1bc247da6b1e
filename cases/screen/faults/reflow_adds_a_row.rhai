//! Wrapping a line anew leaves an empty row after it.
import "lib/terminal" as terminal;
caught_by("reflow", "the line after a break");

terminal::change_rows(|rows| {
    let empty_row = rows[0];
    let index = rows.index_of(|row| terminal::continues_long_line(row));
    if index >= 0 { rows.insert(index + 1, empty_row); }
    rows
});
