//! An agent that is found by its id has that id as its name.
caught_by("identity", "the agent by its id");

intercept("agent.get", |params| {
    let reply = forward(params);
    reply.agent.name = params.agent;
    reply
});
