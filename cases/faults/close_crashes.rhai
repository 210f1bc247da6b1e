//! Closing the last window ends the process with a code other than 0.
caught_by("close", "the exit code");

intercept("window.close", |params| {
    app().kill();
    drop_reply()
});
