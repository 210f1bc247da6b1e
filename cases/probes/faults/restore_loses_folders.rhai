//! Restored shells run outside the folders that their panes report.
import "../../faults/lib/plant" as plant;
caught_by("restored_splits", "a restored shell's folder");

plant::in_params("pane.prompt", || this.text = "cd .. && " + this.text);
