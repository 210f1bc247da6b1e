//! A narrowed row wraps one column too early.
import "lib/terminal" as terminal;
caught_by("reflow", "the first row once narrow");

let whole = ();
terminal::in_rows(|| {
    whole = whole ?? this[0].len();
    let first = this.index_of(|row| row[0][0] == "<");
    if this[0].len() < whole { this[first][-1][0] = " "; }
});
