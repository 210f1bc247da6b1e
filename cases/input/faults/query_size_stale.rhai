//! The reported size stays as it was at first.
caught_by("queries", "the size after a split");

on_puppet_input(|input| {
    let sizes = find_all(input, "8;\\d+;\\d+t");
    for size in sizes { input.replace(size, sizes[0]); }
    input
});
