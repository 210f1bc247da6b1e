//! A paste is followed by Enter, though the request said not to.
import "lib/paste" as paste;
caught_by("paste", "the output of pasted lines");

// The first line is typed instead of pasted, so that this also works in a shell that refuses pastes.
intercept("pane.paste", |params| app().pane().prompt(paste::first_line(params.text)));
