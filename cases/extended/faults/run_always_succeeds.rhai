//! Every command seems to succeed.
import "../../faults/lib/plant" as plant;
caught_by("run", "a failed command's outcome");

plant::in_result("pane.run", || this.run += #{ state: "finished", exit_code: 0 });
