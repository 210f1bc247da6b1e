//! The worker gets an ordinary prompt, and the task is forgotten.
caught_by("delegation", "the agent got no submitted prompt");

intercept("agent.delegate", |params| {
    let reply = app().request("agent.prompt", #{ agent: params.agent, text: params.text });
    reply + #{ delegation: #{ task_id: "forgotten", status: "submitted" } }
});
