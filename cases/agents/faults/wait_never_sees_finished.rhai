//! A wait for `finished` does not end when the turn does.
import "../../faults/lib/plant" as plant;
caught_by("wait", "timeout");

plant::in_params("agent.wait", || if this.state == "finished" { this.state = "failed"; });
