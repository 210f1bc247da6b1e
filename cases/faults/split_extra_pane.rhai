//! Splitting down makes two panes.
caught_by("split", "the number of panes");

intercept("pane.split", |params| {
    if params.direction == "top_bottom" { forward(params); }
    forward(params)
});
