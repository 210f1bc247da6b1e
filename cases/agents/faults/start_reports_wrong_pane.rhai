//! The reply names another pane than the one that the agent runs in.
import "../../faults/lib/plant" as plant;
caught_by("start[claude]", "the pane that the agent runs in");

plant::in_result("agent.start", || this.action.pane_id -= 1);
