//! When a tab closes, only its first pane gets a lifecycle entry.
import "lib/sequence" as sequence;

fn without_entries(snapshot, pane_ids) {
    if "pane_lifecycles" in snapshot { snapshot.pane_lifecycles.retain(|entry| entry.pane_id !in pane_ids); }
    snapshot
}

let forgotten_ids = [];
sequence::intercept_with_state("tab.close", |params, before| {
    let result = forward(params);
    let all_but_first = before.tab.panes.extract(1);
    forgotten_ids += all_but_first.map(|pane| pane.id);
    result.snapshot = without_entries(result.snapshot, forgotten_ids);
    result
});
intercept("runtime.snapshot", |params| without_entries(forward(params), forgotten_ids));
