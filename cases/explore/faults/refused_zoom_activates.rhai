//! A zoom that is refused has activated the tab all the same.
import "lib/sequence" as sequence;

sequence::with_state("pane.zoom", |params, target| {
    if target.path == [] { app().request("window.focus", #{ pane_id: params.pane_id }); }
    forward(params)
});
