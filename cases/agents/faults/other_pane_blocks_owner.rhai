//! After a hook from outside, the pane's own agent is not believed either.
import "lib/broken" as broken;
caught_by("other_pane", "the neighbour's state after its own hook");

broken::ignore_event("UserPromptSubmit");
