//! Claude's question counts as the use of any other tool.
import "lib/broken" as broken;
caught_by("states[claude]", "the state after a question");

broken::replace_in_hooks("AskUserQuestion", "Bash");
