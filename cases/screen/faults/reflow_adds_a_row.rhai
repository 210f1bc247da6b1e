//! Wrapping a line anew leaves an empty row after it.
import "lib/terminal" as terminal;
caught_by("reflow", "the line after a break");

terminal::in_rows(|| {
    let rest = this.index_of(|row| row[0][0] in "0123456789");
    if rest >= 0 { this.insert(rest + 1, this[0]); }
});
