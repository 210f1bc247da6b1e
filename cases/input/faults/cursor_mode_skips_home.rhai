//! Application cursor mode changes only the arrows.
import "lib/terminal" as terminal;
caught_by("application_cursor", "home in application cursor mode");

terminal::replace_input("\x1bOH", "\x1b[H");
