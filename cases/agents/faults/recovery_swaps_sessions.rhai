//! Each agent comes back in the other's pane.
import "lib/broken" as broken;
caught_by("recovery[claude]", "the left agent's arguments");

broken::in_saved_split(|| {
    let left_agent = this.first.agent;
    this.first.agent = this.second.agent;
    this.second.agent = left_agent;
});
