//! Input for a pane that a zoom hides goes to the zoomed pane.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.prompt", |params, before| {
    if sequence::is_zoomed(before.tab) { params.pane_id = before.tab.zoomed_pane_id; }
    forward(params)
});
