//! An agent can give itself a task.
import "../../faults/lib/plant" as plant;
caught_by("delegation_refusals", "a task from the worker");

intercept("agent.delegate", |params| {
    let worker = app().request("agent.get", #{ agent: params.agent }).agent;
    if worker.pane_id == params.origin_pane_id { plant::pretend(params) } else { forward(params) }
});
