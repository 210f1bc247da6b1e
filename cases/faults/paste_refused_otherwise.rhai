//! A paste is refused for a reason other than safety.
caught_by("paste", "action_failed");

intercept("pane.paste", |params| refuse("action_failed"));
