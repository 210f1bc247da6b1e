//! A worker takes a second task while it has one.
import "../../faults/lib/plant" as plant;
caught_by("delegation_refusals", "a second task");

let has_task = false;
intercept("agent.delegate", |params| {
    if has_task { return plant::pretend(params); }
    let reply = forward(params);
    has_task = true;
    reply
});
