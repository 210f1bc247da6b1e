//! A paste goes without its brackets, so each line break runs a line.
import "lib/paste" as paste;
caught_by("paste", "the output of pasted lines");

intercept("pane.paste", |params| paste::type_out(params));
