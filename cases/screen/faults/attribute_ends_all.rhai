//! Ending the underline ends every attribute.
import "lib/terminal" as terminal;
caught_by("colours", "after one attribute ends");

terminal::mistakes("[24m", "[0m");
