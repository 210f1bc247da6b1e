//! A resize ends the zoom.
import "lib/sequence" as sequence;

sequence::and_then(
    "pane.resize",
    |params, target| sequence::is_zoomed(target.tab),
    |params, target, result| ["pane.zoom", #{ pane_id: target.tab.zoomed_pane_id, zoomed: false }],
);
