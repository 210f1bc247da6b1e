//! The prompt is also typed into the focused pane.
caught_by("prompt", "the other agent's input");

intercept("agent.prompt", |params| {
    let reply = forward(params);
    app().pane().type_text(params.text);
    reply
});
