//! The new tab does not get the agent's name.
caught_by("start[claude]", "the label of its tab");

intercept("agent.start", |params| {
    let reply = forward(params);
    app().pane(reply.action.pane_id).tab().rename("");
    reply
});
