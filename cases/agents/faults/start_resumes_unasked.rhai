//! A new agent is told to resume a session.
import "../../faults/lib/plant" as plant;
caught_by("start[claude]", "the arguments for a new session");

plant::in_params("agent.start", || this.resume_session_id = "earlier");
