//! A paste arrives with its quotes and carets changed.
import "lib/paste" as paste;
caught_by("paste", "a pasted line");

paste::shown_as(|text| {
    for mark in ["'", "^"] { text.replace(mark, "?"); }
    text
});
