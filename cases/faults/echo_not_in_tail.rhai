//! A read of many lines has the output, but a read of the default length does not.
caught_by("echo", "the tail");

intercept("pane.read", |params| {
    let read = forward(params);
    if "lines" !in params { read.text = "$ "; }
    read
});
