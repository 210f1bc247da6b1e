//! An arrow key loses its modifiers.
import "lib/terminal" as terminal;
caught_by("modifiers", "shift+up in");

terminal::drop_modifiers("up");
