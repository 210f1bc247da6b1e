//! A paste is sent without the bracketed-paste markers, so each line break runs a line.
import "lib/paste" as paste;
caught_by("paste", "the output of pasted lines");

intercept("pane.paste", |params| paste::type_out(params));
