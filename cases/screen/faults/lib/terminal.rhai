//! Makes a correct terminal draw as a broken one would.
// In the result of `pane.read`, each cell is an array. These are two of the indexes into it.
export const TEXT = 0;
export const WIDTH = 1;

/// Wherever a case draws the bytes `old`, the terminal gets `replacement` instead.
fn replace_bytes(old, replacement) {
    on_puppet_write(|bytes| {
        bytes.replace(old, replacement);
        bytes
    });
}

/// Changes every screen that is read. The closure gets its rows of cells, and returns the new rows.
fn change_rows(change) {
    intercept("pane.read", |params| {
        let read = forward(params);
        if "screen" in read { read.screen.rows = change.call(read.screen.rows); }
        read
    });
}

/// Whether the row has the start of the reflow case's long line.
fn starts_long_line(row) {
    row[0][global::TEXT] == "<"
}

/// Whether the row has the rest of that line, after it has wrapped.
fn continues_long_line(row) {
    row[0][global::TEXT] in "0123456789"
}
