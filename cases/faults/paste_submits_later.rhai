//! An Enter follows a paste a moment later, with no sign that it is held back.
caught_by("paste", "the output of pasted lines");

let word = ();
let pasted = ();
intercept("pane.paste", |params| {
    word = word ?? captures(params.text, "[a-z]{8}")[0];
    pasted = timestamp();
    app().pane().type_text(params.text.split("\n")[0] + " ")
});
intercept("pane.read", |params| {
    if pasted != () && pasted.elapsed > 0.03 {
        pasted = ();
        app().pane().press("enter");
        wait_for(|| (word + "1") in forward(params).text);
    }
    forward(params)
});
