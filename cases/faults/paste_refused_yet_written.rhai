//! A paste is refused, but some of it has been written anyway.
import "lib/paste" as paste;
caught_by("paste", "what a refused paste wrote");

let is_written = false;
intercept("pane.paste", |params| {
    if !is_written { app().pane().type_text(paste::first_line(params.text) + "; "); }
    is_written = true;
    refuse("unsafe_input_mode")
});
