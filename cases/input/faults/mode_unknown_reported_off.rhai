//! An unknown mode is reported as off.
import "lib/terminal" as terminal;
caught_by("mode_queries", "which no terminal has");

terminal::replace_input(";0$y", ";2$y");
