//! Only private modes are reported.
import "lib/terminal" as terminal;
caught_by("mode_queries", "mode 4 once it is set");

terminal::ignore_output("\x1b[4$p");
