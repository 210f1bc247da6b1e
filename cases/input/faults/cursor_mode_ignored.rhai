//! Application cursor mode cannot be turned on.
import "lib/terminal" as terminal;
caught_by("application_cursor", "down in application cursor mode");

terminal::ignore_output("\x1b[?1h");
