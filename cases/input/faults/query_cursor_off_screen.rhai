//! The cursor is reported where it was sent, outside the screen.
caught_by("queries", "the cursor in the last cell");

on_puppet_input(|input| {
    let reports = find_all(input, "\\d+;\\d+R");
    if reports.len() == 3 { input.replace(reports[2], "999;999R"); }
    input
});
