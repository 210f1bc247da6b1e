//! Escape never arrives.
import "../../faults/lib/plant" as plant;
caught_by("keys", "escape in normal mode");

intercept("pane.send_key", |params| if params.key == "escape" { plant::pretend(params) } else { forward(params) });
