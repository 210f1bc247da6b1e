//! A tab with a busy pane refuses to close, but its idle panes have gone by then.
import "lib/sequence" as sequence;

sequence::with_state("tab.close", |params, target| {
    let is_busy = |pane| app().pane(pane.id).procs().processes.some(|process| process.display_name == "sleep");
    if target.tab.panes.some(|pane| is_busy.call(pane)) {
        for pane in target.tab.panes { app().try_request("pane.close", #{ pane_id: pane.id }); }
    }
    forward(params)
});
