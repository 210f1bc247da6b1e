//! Input for a pane that a zoom hides goes to the zoomed one.
import "lib/sequence" as sequence;

sequence::with_state("pane.prompt", |params, target| {
    forward(params + #{ pane_id: target.tab.get("zoomed_pane_id") ?? params.pane_id })
});
