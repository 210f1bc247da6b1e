//! A move over two places or more swaps the two tabs.
import "lib/sequence" as sequence;

sequence::and_then(
    "tab.move",
    |params, target| params.to_index - params.tab_index >= 2,
    |params, target, result| ["tab.move", #{ tab_index: params.to_index - 1, to_index: params.tab_index }],
);
