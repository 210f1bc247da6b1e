//! Erasing a paste leaves its first line waiting at the prompt.
import "lib/paste" as paste;
import "lib/plant" as plant;
caught_by("paste", "what was left on the input line");

// The paste is only shown. When the case erases it, its first line is really typed.
let shown = "";
intercept("pane.paste", |params| {
    shown += params.text;
    plant::pretend(params)
});
plant::in_result("pane.read", || this.text += shown);
intercept("pane.send_key", |params| {
    if shown != "" { app().pane().type_text(paste::first_line(shown) + "; "); }
    shown = "";
    plant::pretend(params)
});
