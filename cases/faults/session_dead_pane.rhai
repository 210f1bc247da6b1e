//! The pane of the second restored tab takes no input.
import "lib/plant" as plant;
caught_by("session", "the shell did not finish");

intercept("pane.prompt", |params| {
    let is_dead = params.pane_id == app().window().state().tabs[1].focused_pane_id;
    if is_dead { plant::pretend(params) } else { forward(params) }
});
