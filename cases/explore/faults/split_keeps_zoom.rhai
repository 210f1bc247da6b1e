//! A split in a zoomed tab zooms the new pane.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.split", |params, before| {
    let result = forward(params);
    if !sequence::is_zoomed(before.tab) { return result; }
    sequence::with_side_effect(result, before.window, "pane.zoom", #{ pane_id: result.action.pane_id, zoomed: true })
});
