//! Shift+Tab sends a plain tab.
import "lib/terminal" as terminal;
caught_by("modifiers", "shift+tab in");

terminal::drop_modifiers("tab");
