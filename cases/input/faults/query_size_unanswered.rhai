//! The query for the size gets no answer.
import "lib/terminal" as terminal;
caught_by("queries", "the reported size");

terminal::ignore_output("\x1b[18t");
