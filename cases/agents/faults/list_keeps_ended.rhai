//! An agent stays in the list after it has ended.
import "../../faults/lib/plant" as plant;
caught_by("list", "the panes left in the list");

let longest = [];
plant::in_result("agents.list", || {
    if this.agents.len() >= longest.len() { longest = this.agents; }
    this.agents = longest;
});
