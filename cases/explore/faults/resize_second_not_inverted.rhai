//! In a nested split, resizing the second pane sets the share of the first.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.resize", |params, before| {
    let requested = params.ratio;
    let is_nested_second = before.path.len() >= 2 && before.path[-1] == "second";
    // Without the rounding, the opposite of 0.05 or 0.95 could fall just outside the allowed range.
    if is_nested_second { params.ratio = round((1.0 - requested) * 1000.0) / 1000.0; }
    let result = forward(params);
    result.action.ratio = requested;
    result
});
