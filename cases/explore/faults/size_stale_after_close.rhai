//! After a close in a nested split, the PTYs report the width that a quarter has.
import "lib/sequence" as sequence;

let is_stale = false;
sequence::with_state("pane.close", |params, target| {
    let result = forward(params);
    is_stale = target.path.len() >= 2;
    result
});
intercept("pane.split", |params| {
    is_stale = false;
    forward(params)
});
intercept("pane.prompt", |params| {
    if is_stale { params.text.replace("stty size", "stty cols 29; stty size"); }
    forward(params)
});
