//! The agent runs in the default folder.
import "../../faults/lib/plant" as plant;
caught_by("start[claude]", "the agent's folder");

plant::in_params("agent.start", || this.remove("cwd"));
