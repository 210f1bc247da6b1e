//! A wide character survives the overwriting of its right half.
import "lib/terminal" as terminal;
caught_by("wide_margin", "a half overwritten");

terminal::mistakes("\x1b[7;2H", "\x1b[7;3H");
