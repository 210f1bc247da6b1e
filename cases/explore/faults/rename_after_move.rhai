//! After a move, renaming the tab that moved renames the one that is now where it was.
import "lib/sequence" as sequence;

let moved = ();
intercept("tab.move", |params| {
    let result = forward(params);
    moved = params;
    result
});
sequence::with_state("tab.rename", |params, target| {
    let is_stale = moved?.window_id == params.window_id && moved.to_index == params.tab_index;
    forward(if is_stale { params + #{ tab_index: min(moved.tab_index, target.window.tabs.len() - 1) } } else { params })
});
