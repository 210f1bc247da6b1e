//! A pane that is four splits deep always splits side by side.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.split", |params, before| {
    if before.path.len() >= 4 && params.direction == "top_bottom" { params.direction = "left_right"; }
    forward(params)
});
