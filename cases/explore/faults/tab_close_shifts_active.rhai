//! Closing a tab to the left of the active one keeps the active index, and so activates the next tab.
import "lib/sequence" as sequence;

sequence::intercept_with_state("tab.close", |params, before| {
    let result = forward(params);
    let active_index = before.window.active_tab;
    let next_tab = before.window.tabs.get(active_index + 1);
    if params.tab_index >= active_index || next_tab == () { return result; }
    sequence::with_side_effect(result, before.window, "window.focus", #{ pane_id: next_tab.focused_pane_id })
});
