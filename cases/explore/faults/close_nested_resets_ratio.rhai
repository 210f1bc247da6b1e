//! Closing a pane two splits down evens out the split that is left around its sibling.
import "lib/sequence" as sequence;

sequence::and_then("pane.close", |params, target| target.path.len() >= 2, |params, target, result| {
    let focused = result.snapshot.windows.find(|it| it.id == target.window.id).tabs[target.tab.index].focused_pane_id;
    ["pane.resize", #{ pane_id: focused, ratio: 0.5 }]
});
