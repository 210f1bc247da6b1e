//! A paste is refused, but some of it has been written all the same.
caught_by("paste", "what a refused paste wrote");

let is_written = false;
intercept("pane.paste", |params| {
    if !is_written { app().pane().type_text(params.text.split("\n")[0] + "; "); }
    is_written = true;
    refuse("unsafe_input_mode")
});
