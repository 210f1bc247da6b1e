//! A tab with a busy pane refuses to close, but it has closed its idle panes by then.
import "lib/sequence" as sequence;

fn is_busy(pane_id) {
    app().pane(pane_id).procs().processes.some(|process| process.display_name == "puppet")
}

sequence::intercept_with_state("tab.close", |params, before| {
    if before.tab.panes.some(|pane| is_busy(pane.id)) {
        for pane in before.tab.panes { app().try_request("pane.close", #{ pane_id: pane.id }); }
    }
    forward(params)
});
