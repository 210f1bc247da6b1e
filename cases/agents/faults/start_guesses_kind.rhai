//! An unknown kind starts claude.
import "../../faults/lib/plant" as plant;
caught_by("start_refusals", "an unknown kind");

plant::in_params("agent.start", || if this.kind == "no-such-agent" { this.kind = "claude"; });
