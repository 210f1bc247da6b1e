//! Closing a pane in a nested split resets the ratio of the split around the focused pane.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.close", |params, before| {
    let result = forward(params);
    if before.path.len() < 2 { return result; }
    let window = result.snapshot.windows.find(|window| window.id == before.window.id);
    let focused_id = window.tabs[before.tab.index].focused_pane_id;
    sequence::with_side_effect(result, window, "pane.resize", #{ pane_id: focused_id, ratio: 0.5 })
});
