//! The pane runs something other than a shell.
import "lib/plant" as plant;
caught_by("boot", "no known shell");

plant::in_result("pane.procs", || this.processes = [this.processes[0] + #{ display_name: "python3" }]);
