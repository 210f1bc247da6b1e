//! A submitted paste gets no Enter.
import "../../faults/lib/plant" as plant;
caught_by("bracketed_paste", "a submitted paste");

plant::in_params("pane.paste", || this.submit = false);
