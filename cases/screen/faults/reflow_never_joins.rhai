//! A line that was wrapped anew stays in two rows when there is room again.
import "lib/terminal" as terminal;
caught_by("reflow", "the rows once wide again");

let was_wrapped = false;
terminal::change_rows(|rows| {
    let is_wrapped = rows.some(|row| terminal::continues_long_line(row));
    if was_wrapped && !is_wrapped {
        let index = rows.index_of(|row| terminal::starts_long_line(row));
        let half = rows[index].len() / 2;
        let blank_cells = rows[0].extract(0, half);
        let upper_row = rows[index].extract(0, half) + blank_cells;
        let lower_row = rows[index].extract(half) + blank_cells;
        rows.splice(index, 1, [upper_row, lower_row]);
    }
    was_wrapped = was_wrapped || is_wrapped;
    rows
});
