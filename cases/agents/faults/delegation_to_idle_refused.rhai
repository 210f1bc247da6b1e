//! An idle worker is refused as busy.
caught_by("delegation_refusals", "a first task");

intercept("agent.delegate", |params| {
    forward(params);
    refuse("target_busy")
});
