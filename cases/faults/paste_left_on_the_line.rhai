//! Erasing a paste leaves its first line waiting at the prompt.
import "lib/plant" as plant;
caught_by("paste", "what was left on the input line");

let line = "";
intercept("pane.paste", |params| { line += params.text; plant::pretend(params) });
plant::in_result("pane.read", || this.text += line);
intercept("pane.send_key", |params| {
    if line != "" { app().pane().type_text(line.split("\n")[0] + "; "); }
    line = "";
    plant::pretend(params)
});
