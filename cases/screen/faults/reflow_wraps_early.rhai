//! A narrowed row wraps one column too early.
import "lib/terminal" as terminal;
caught_by("reflow", "the first row once narrow");

let full_width = ();
terminal::change_rows(|rows| {
    let width = rows[0].len();
    if full_width == () { full_width = width; }
    if width < full_width {
        let index = rows.index_of(|row| terminal::starts_long_line(row));
        rows[index][-1][terminal::TEXT] = " ";
    }
    rows
});
