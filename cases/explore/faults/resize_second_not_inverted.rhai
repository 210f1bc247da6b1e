//! In a nested split, resizing the second child sets the share of the first.
import "lib/sequence" as sequence;

sequence::with_state("pane.resize", |params, target| {
    let is_nested_second = target.path.len() >= 2 && target.path[-1] == "second";
    let result = forward(if is_nested_second { params + #{ ratio: round((1.0 - params.ratio) * 1000.0) / 1000.0 } } else { params });
    result.action.ratio = params.ratio;
    result
});
