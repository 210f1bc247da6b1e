//! Paste faults that work on any shell, by drawing the paste on the screen without sending it.
import "plant" as plant;

/// Accepts every paste, and shows `change` of it under the pane's text until a key is pressed.
fn shown_as(change) {
    let line = "";
    intercept("pane.paste", |params| { line += change.call(params.text); plant::pretend(params) });
    intercept("pane.send_key", |params| { line = ""; plant::pretend(params) });
    plant::in_result("pane.read", || this.text += line);
}

/// Types each line of a paste, with Enter after all but the last, as if it had no brackets.
fn type_out(params) {
    let pane = app().pane(params.pane_id);
    for (line, index) in params.text.split("\n") {
        if index > 0 { pane.press("enter"); }
        pane.type_text(line);
    }
    plant::pretend(params)
}
