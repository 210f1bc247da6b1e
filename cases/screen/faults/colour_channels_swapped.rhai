//! Red and blue are swapped in a direct colour.
import "lib/terminal" as terminal;
caught_by("colours", "a direct colour");

terminal::replace_bytes("12;34;56", "56;34;12");
