//! The process tree stops at the pane's own process.
import "../../faults/lib/plant" as plant;
caught_by("fake_program", "the pane's programs");

plant::in_result("pane.procs", || this.processes.truncate(1));
