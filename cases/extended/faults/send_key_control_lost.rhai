//! Keys with Control never arrive.
import "../../faults/lib/plant" as plant;
caught_by("send_key", "the input after control+c");

intercept("pane.send_key", |params| {
    if "control" in params.modifiers { plant::pretend(params) } else { forward(params) }
});
