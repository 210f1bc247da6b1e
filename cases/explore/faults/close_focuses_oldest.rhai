//! In a tab of four or more panes, closing the focused one focuses the oldest, not its sibling.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.close", |params, before| {
    let result = forward(params);
    if before.tab.panes.len() < 4 || before.tab.focused_pane_id != params.pane_id { return result; }
    let remaining_ids = before.tab.panes.map(|pane| pane.id).filter(|id| id != params.pane_id);
    remaining_ids.sort();
    sequence::with_side_effect(result, before.window, "window.focus", #{ pane_id: remaining_ids[0] })
});
