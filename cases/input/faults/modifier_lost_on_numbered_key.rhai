//! Delete loses its modifiers.
import "lib/terminal" as terminal;
caught_by("modifiers", "control+delete in");

terminal::drop_modifiers("delete");
