//! The process ends cleanly, but more than 5 s after it was asked to.
caught_by("close", "until the exit");

intercept("window.close", |params| {
    delay(5.05);
    forward(params)
});
