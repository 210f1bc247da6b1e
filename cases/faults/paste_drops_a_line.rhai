//! The middle line of a paste is lost.
import "lib/paste" as paste;
caught_by("paste", "the number of pasted lines");

paste::shown_as(|text| {
    let lines = text.split("\n");
    if lines.len() == 3 { lines[0] + "\n" + lines[2] } else { text }
});
