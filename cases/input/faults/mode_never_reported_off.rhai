//! The cursor is reported as shown while it is hidden.
import "lib/terminal" as terminal;
caught_by("mode_queries", "mode ?25 once it is reset");

terminal::replace_input("?25;2$y", "?25;1$y");
