//! Every split divides the first pane, so both directions are there but nested the wrong way.
caught_by("split", "the nested layout");

let first = ();
intercept("pane.split", |params| {
    first = first ?? params.pane_id;
    forward(params + #{ pane_id: first })
});
