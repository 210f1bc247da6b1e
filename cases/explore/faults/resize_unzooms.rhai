//! A resize ends the zoom.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.resize", |params, before| {
    let result = forward(params);
    if !sequence::is_zoomed(before.tab) { return result; }
    sequence::with_side_effect(result, before.window, "pane.zoom", #{ pane_id: before.tab.zoomed_pane_id, zoomed: false })
});
