//! Closing a pane that a zoom hides leaves the tab zoomed.
import "lib/sequence" as sequence;

sequence::and_then(
    "pane.close",
    |params, target| sequence::is_zoomed(target.tab) && target.tab.zoomed_pane_id != params.pane_id,
    |params, target, result| ["pane.zoom", #{ pane_id: target.tab.zoomed_pane_id, zoomed: true }],
);
