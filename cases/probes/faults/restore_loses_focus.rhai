//! The first pane gets the focus, no matter which pane had it.
import "../../faults/lib/plant" as plant;
caught_by("restored_splits", "the focused pane");

plant::in_result("runtime.snapshot", || {
    this.windows[0].tabs[0].focused_pane_id = this.windows[0].tabs[0].layout.first.pane_id;
});
