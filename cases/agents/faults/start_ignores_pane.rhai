//! The agent gets a new tab, though it was given a pane.
import "../../faults/lib/plant" as plant;
caught_by("start[claude]", "the pane of an agent that was given one");

plant::in_params("agent.start", || this.remove("pane_id"));
