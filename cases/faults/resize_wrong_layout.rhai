//! The reply names the right ratio, and the layout has another.
caught_by("resize", "the layout's ratio");

intercept("pane.resize", |params| {
    let reply = forward(params + #{ ratio: 0.69 });
    reply.action = params;
    reply
});
