//! A paste has no opening bracket, so its first line is submitted alone.
import "lib/broken" as broken;
caught_by("paste", "the pasted prompt");

broken::replace_input("\x1b[200~", "");
