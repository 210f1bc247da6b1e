//! An agent that calls for attention does not count as settled.
import "../../faults/lib/plant" as plant;
caught_by("wait", "timeout");

plant::in_params("agent.wait", || if this.state == "settled" { this.state = "idle"; });
