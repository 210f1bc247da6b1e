//! Closing a tab before the active one keeps the active index, and so activates the next tab.
import "lib/sequence" as sequence;

sequence::and_then(
    "tab.close",
    |params, target| params.tab_index < target.window.active_tab && target.window.active_tab + 1 < target.window.tabs.len(),
    |params, target, result| ["window.focus", #{ pane_id: target.window.tabs[target.window.active_tab + 1].focused_pane_id }],
);
