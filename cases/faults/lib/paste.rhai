//! Helpers for paste faults. They never send a real paste, so they work in any shell.
import "plant" as plant;

/// Pretends to accept every paste. The pane's text then ends with whatever `change` returns for the
/// pasted text, until a key is pressed.
fn shown_as(change) {
    let shown = "";
    intercept("pane.paste", |params| {
        shown += change.call(params.text);
        plant::pretend(params)
    });
    intercept("pane.send_key", |params| {
        shown = "";
        plant::pretend(params)
    });
    plant::in_result("pane.read", || this.text += shown);
}

/// Types each line of a paste, with Enter after all but the last, as happens without bracketed paste.
fn type_out(params) {
    let pane = app().pane(params.pane_id);
    for (line, index) in params.text.split("\n") {
        if index > 0 { pane.press("enter"); }
        pane.type_text(line);
    }
    plant::pretend(params)
}

fn first_line(text) {
    text.split("\n")[0]
}
