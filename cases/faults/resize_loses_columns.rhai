//! Each side moves the right way, but part of the sibling's width goes missing.
caught_by("resize", "the sum of the widths");

intercept("pane.resize", |params| {
    let reply = forward(params);
    app().pane().split("left_right");
    reply
});
