//! A pane refuses to close even when its program has ended.
caught_by("busy_close", "pane.close");

let refusal = ();
intercept("pane.close", |params| {
    refusal = refusal ?? expect_error(|| forward(params));
    throw refusal;
});
