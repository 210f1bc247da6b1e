//! Application cursor mode cannot be turned off.
import "lib/terminal" as terminal;
caught_by("application_cursor", "up in normal mode again");

terminal::ignore_output("\x1b[?1l");
