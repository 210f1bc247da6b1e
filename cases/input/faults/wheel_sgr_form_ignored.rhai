//! The SGR form cannot be turned on.
import "lib/terminal" as terminal;
caught_by("mouse_wheel", "a step up in the SGR form");

terminal::ignore_output("\x1b[?1006h");
