//! The wheel is not reported to a program that asks for every move.
import "lib/terminal" as terminal;
caught_by("mouse_wheel", "a step in mode 1003");

terminal::ignore_output("\x1b[?1003h");
