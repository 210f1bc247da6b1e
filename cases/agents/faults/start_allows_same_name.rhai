//! Two running agents can be given one name.
import "../../faults/lib/plant" as plant;
caught_by("start_refusals", "a name in use");

let count = 0;
plant::in_params("agent.start", || {
    count += 1;
    if count == 2 { this.name += "-again"; }
});
