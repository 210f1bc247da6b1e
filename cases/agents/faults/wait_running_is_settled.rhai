//! An agent at work counts as settled.
import "../../faults/lib/plant" as plant;
caught_by("wait", "a wait for a working agent to settle");

plant::in_params("agent.wait", || if this.state == "settled" { this.state = "running"; });
