//! A cell keeps only one combining mark.
import "lib/terminal" as terminal;
caught_by("combining", "a letter with two marks");

terminal::replace_bytes("\u0323", "");
