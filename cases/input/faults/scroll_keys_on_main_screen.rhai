//! The wheel presses an arrow key on the main screen too.
caught_by("alternate_scroll", "the input on the main screen");

intercept("pane.scroll", |params| app().pane(params.pane_id).press("up"));
