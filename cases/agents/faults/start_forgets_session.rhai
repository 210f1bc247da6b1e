//! The agent is not told which session to resume.
import "../../faults/lib/plant" as plant;
caught_by("start[codex]", "the arguments for an earlier session");

plant::in_params("agent.start", || this.remove("resume_session_id"));
