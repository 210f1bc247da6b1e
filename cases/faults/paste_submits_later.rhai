//! An Enter follows a paste a moment later, with no sign that it is held back.
import "lib/paste" as paste;
caught_by("paste", "the output of pasted lines");

let word = ();
let pasted_at = ();
intercept("pane.paste", |params| {
    // The case's random word is the first run of eight letters in its first paste.
    word = word ?? captures(params.text, "[a-z]{8}")[0];
    pasted_at = timestamp();
    app().pane().type_text(paste::first_line(params.text) + " ")
});
intercept("pane.read", |params| {
    if pasted_at != () && pasted_at.elapsed > 0.03 {
        pasted_at = ();
        app().pane().press("enter");
        // Let the first line print, so that this very read shows it.
        wait_for(|| (word + "1") in forward(params).text);
    }
    forward(params)
});
