//! Closing a pane that a zoom hides leaves the tab zoomed.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.close", |params, before| {
    let result = forward(params);
    let zoomed_id = before.tab.get("zoomed_pane_id");
    if zoomed_id == () || zoomed_id == params.pane_id { return result; }
    sequence::with_side_effect(result, before.window, "pane.zoom", #{ pane_id: zoomed_id, zoomed: true })
});
