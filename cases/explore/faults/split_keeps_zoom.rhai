//! Splitting a zoomed pane zooms the new one.
import "lib/sequence" as sequence;

sequence::and_then(
    "pane.split",
    |params, target| sequence::is_zoomed(target.tab),
    |params, target, result| ["pane.zoom", #{ pane_id: result.action.pane_id, zoomed: true }],
);
