//! After a close in a nested split, every PTY is a quarter of the window wide until the next split.
import "lib/sequence" as sequence;

let is_stale = false;
sequence::intercept_with_state("pane.close", |params, before| {
    let result = forward(params);
    is_stale = before.path.len() >= 2;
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
