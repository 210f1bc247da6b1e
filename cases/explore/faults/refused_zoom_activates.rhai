//! Zooming a lone pane is refused, but it activates the pane's tab anyway.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.zoom", |params, before| {
    if before.tab.panes.len() == 1 { app().request("window.focus", #{ pane_id: params.pane_id }); }
    forward(params)
});
