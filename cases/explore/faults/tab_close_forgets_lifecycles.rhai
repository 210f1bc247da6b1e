//! Of the panes of a closed tab, only the first gets a lifecycle entry.
import "lib/sequence" as sequence;

let forgotten = [];
let forget = |snapshot| {
    if "pane_lifecycles" in snapshot { snapshot.pane_lifecycles.retain(|entry| entry.pane_id !in forgotten); }
    snapshot
};
sequence::with_state("tab.close", |params, target| {
    let result = forward(params);
    forgotten += target.tab.panes.extract(1).map(|pane| pane.id);
    result + #{ snapshot: forget.call(result.snapshot) }
});
intercept("runtime.snapshot", |params| forget.call(forward(params)));
