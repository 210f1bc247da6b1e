//! After a move, renaming the moved tab renames the tab at its old index instead.
import "lib/sequence" as sequence;

let last_move = ();
intercept("tab.move", |params| {
    let result = forward(params);
    last_move = params;
    result
});
sequence::intercept_with_state("tab.rename", |params, before| {
    let is_moved_tab = last_move?.window_id == params.window_id && last_move.to_index == params.tab_index;
    if is_moved_tab { params.tab_index = min(last_move.tab_index, before.window.tabs.len() - 1); }
    forward(params)
});
