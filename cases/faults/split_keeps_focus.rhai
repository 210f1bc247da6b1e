//! The focus stays in the pane that was split.
caught_by("split", "focus after a split");

intercept("pane.split", |params| {
    let reply = forward(params);
    app().pane(params.pane_id).focus();
    reply
});
