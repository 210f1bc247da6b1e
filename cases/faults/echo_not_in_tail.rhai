//! Output is there for a long read, but the default one, of the tail, misses it.
caught_by("echo", "the tail");

intercept("pane.read", |params| {
    let read = forward(params);
    if "lines" !in params { read.text = "$ "; }
    read
});
