//! Alt puts no escape in front of Enter.
import "lib/terminal" as terminal;
caught_by("modifiers", "alt+enter in");

terminal::drop_modifiers("enter");
