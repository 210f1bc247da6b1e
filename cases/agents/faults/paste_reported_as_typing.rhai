//! The reply does not say that the text was pasted.
import "../../faults/lib/plant" as plant;
caught_by("paste", "the reply");

plant::in_result("agent.paste", || this.action.remove("input"));
