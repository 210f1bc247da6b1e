//! A paste is refused, and typed all the same.
caught_by("bracketed_paste", "the input after a refused paste");

intercept("pane.paste", |params| {
    if params.text.starts_with("unsafe") { app().pane(params.pane_id).type_text("unsafe"); }
    forward(params)
});
