//! A wide character survives the overwriting of its right half.
import "lib/terminal" as terminal;
caught_by("wide_margin", "a half overwritten");

// Move the cursor past the wide character instead of onto its right half.
terminal::replace_bytes("\x1b[7;2H", "\x1b[7;3H");
