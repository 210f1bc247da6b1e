//! The tab is opened before the name is checked.
caught_by("start_refusals", "the number of panes after the refusals");

intercept("agent.start", |params| {
    if params.name.len() > 64 { app().window().new_tab(); }
    forward(params)
});
