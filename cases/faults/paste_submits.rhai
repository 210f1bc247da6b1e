//! A paste is followed by Enter, though the request said not to.
caught_by("paste", "the output of pasted lines");

// Its first line is typed, so that this works on a shell that takes no pastes.
intercept("pane.paste", |params| app().pane().prompt(params.text.split("\n")[0]));
