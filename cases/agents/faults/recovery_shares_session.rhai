//! Both agents come back with the session of the first.
import "lib/broken" as broken;
caught_by("recovery[codex]", "the right agent's arguments");

broken::in_saved_split(|| this.second.agent = this.first.agent);
