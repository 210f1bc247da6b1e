//! Erased cells get the default background.
import "lib/terminal" as terminal;
caught_by("erasing", "the background of erased cells");

terminal::replace_bytes("[44m", "[49m");
