//! A reply and a time-out give different numbers for the same change of state.
import "../../faults/lib/plant" as plant;
caught_by("wait", "the details of the time-out");

plant::in_result("agent.wait", || {
    this.snapshot.windows[0].tabs.for_each(|| this.panes[0].state_change_seq += 1);
});
