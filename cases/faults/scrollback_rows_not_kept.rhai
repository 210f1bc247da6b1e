//! The history is counted in full, but only its last rows can be read.
caught_by("scrollback", "its lines in the history");

intercept("pane.read", |params| {
    let newest = forward(params + #{ lines: min(params.get("lines") ?? 120, 300) });
    let read = forward(params);
    read.text = newest.text;
    read
});
