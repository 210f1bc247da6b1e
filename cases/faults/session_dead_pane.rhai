//! The pane of the second restored tab takes no input.
import "lib/plant" as plant;
caught_by("session", "the shell did not finish");

intercept("pane.prompt", |params| {
    let is_dead = app().pane(params.pane_id).tab().state().index == 1;
    if is_dead { plant::pretend(params) } else { forward(params) }
});
