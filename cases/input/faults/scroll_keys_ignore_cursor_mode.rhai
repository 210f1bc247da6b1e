//! The keys of the wheel take no notice of application cursor mode.
import "lib/terminal" as terminal;
caught_by("alternate_scroll", "a step in application cursor mode");

terminal::ignore_output("\x1b[?1h");
