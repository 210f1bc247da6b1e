//! The history has 499 rows.
import "lib/plant" as plant;
caught_by("scrollback", "the number of history rows");

plant::in_result("pane.read", || this.history_available = min(this.history_available, 499));
