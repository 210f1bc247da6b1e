//! Ending the underline ends every attribute.
import "lib/terminal" as terminal;
caught_by("colours", "after one attribute ends");

terminal::replace_bytes("[24m", "[0m");
