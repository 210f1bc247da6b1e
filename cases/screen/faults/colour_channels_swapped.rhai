//! Red and blue are swapped in a direct colour.
import "lib/terminal" as terminal;
caught_by("colours", "a direct colour");

terminal::mistakes("12;34;56", "56;34;12");
