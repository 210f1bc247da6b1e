//! Moving a tab two or more places to the right swaps it with the tab that is there.
import "lib/sequence" as sequence;

sequence::intercept_with_state("tab.move", |params, before| {
    let result = forward(params);
    if params.to_index - params.tab_index < 2 { return result; }
    let move_back = #{ tab_index: params.to_index - 1, to_index: params.tab_index };
    sequence::with_side_effect(result, before.window, "tab.move", move_back)
});
