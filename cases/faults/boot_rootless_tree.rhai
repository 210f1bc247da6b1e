//! The process tree does not include the pane's own process.
import "lib/plant" as plant;
caught_by("boot", "the process tree");

plant::in_result("pane.procs", || this.root_pid = 0);
