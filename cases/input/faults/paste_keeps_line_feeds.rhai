//! Pasted line ends are not turned into carriage returns.
import "lib/terminal" as terminal;
caught_by("bracketed_paste", "pasted lines");

terminal::replace_input("a\rb", "a\nb");
