//! One pane of the saved three does not come back.
import "../../faults/lib/plant" as plant;
caught_by("restored_splits", "the number of panes");

plant::in_result("runtime.snapshot", || this.windows[0].tabs[0].panes.truncate(2));
