//! A pane refuses to close even when its program has ended.
caught_by("busy_close", "pane.close");

// The first close is refused because the pane really is busy. Every later one gets that same refusal.
let refusal = ();
intercept("pane.close", |params| {
    if refusal == () { refusal = expect_error("confirmation_required", || forward(params)); }
    throw refusal;
});
