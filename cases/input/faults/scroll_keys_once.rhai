//! Several lines press the key once.
import "../../faults/lib/plant" as plant;
caught_by("alternate_scroll", "two steps down");

plant::in_params("pane.scroll", || this.lines = sign(this.lines));
