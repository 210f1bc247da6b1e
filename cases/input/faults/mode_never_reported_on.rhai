//! Bracketed paste is reported as off while it is on.
import "lib/terminal" as terminal;
caught_by("mode_queries", "mode ?2004 once it is set");

terminal::replace_input("?2004;1$y", "?2004;2$y");
