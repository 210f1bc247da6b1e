//! Closing the focused pane of four or more focuses the oldest pane, not the sibling.
import "lib/sequence" as sequence;

sequence::and_then(
    "pane.close",
    |params, target| target.tab.panes.len() >= 4 && target.tab.focused_pane_id == params.pane_id,
    |params, target, result| {
        let others = target.tab.panes.map(|pane| pane.id).filter(|id| id != params.pane_id);
        ["window.focus", #{ pane_id: others.reduce(|oldest, id| min(oldest, id), others[0]) }]
    },
);
