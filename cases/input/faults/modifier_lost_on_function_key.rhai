//! F1 loses its modifiers.
import "lib/terminal" as terminal;
caught_by("modifiers", "shift+f1 in");

terminal::drop_modifiers("f1");
