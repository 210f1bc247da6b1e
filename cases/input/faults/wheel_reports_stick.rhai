//! Mouse reports cannot be turned off.
import "lib/terminal" as terminal;
caught_by("mouse_wheel", "the input once reports are off");

terminal::ignore_output("\x1b[?1003l");
