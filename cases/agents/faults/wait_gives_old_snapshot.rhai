//! A wait replies with the snapshot from the first wait.
import "../../faults/lib/plant" as plant;
caught_by("wait", "the state after a prompt");

let first_snapshot = ();
plant::in_result("agent.wait", || {
    first_snapshot = first_snapshot ?? this.snapshot;
    this.snapshot = first_snapshot;
});
