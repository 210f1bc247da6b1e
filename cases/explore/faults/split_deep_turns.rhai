//! Four splits down, every split is side by side.
import "lib/sequence" as sequence;

sequence::with_state("pane.split", |params, target| {
    let is_deep = target.path.len() >= 4 && params.direction == "top_bottom";
    forward(if is_deep { params + #{ direction: "left_right" } } else { params })
});
