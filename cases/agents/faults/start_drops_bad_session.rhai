//! A malformed session id starts a new session.
import "../../faults/lib/plant" as plant;
caught_by("start_refusals", "a malformed session id");

plant::in_params("agent.start", || this.remove("resume_session_id"));
