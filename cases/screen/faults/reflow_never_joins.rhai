//! A line that was wrapped anew stays in two rows when there is room again.
import "lib/terminal" as terminal;
caught_by("reflow", "the rows once wide again");

let was_wrapped = false;
terminal::in_rows(|| {
    let is_wrapped = this.some(|row| row[0][0] in "0123456789");
    let first = this.index_of(|row| row[0][0] == "<");
    if was_wrapped && !is_wrapped {
        let half = this[first].len() / 2;
        let blank = this[0].extract(0, half);
        this.splice(first, 1, [this[first].extract(0, half) + blank, this[first].extract(half) + blank]);
    }
    was_wrapped = was_wrapped || is_wrapped;
});
