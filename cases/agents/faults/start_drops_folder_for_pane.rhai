//! A folder is ignored when a pane is given too.
import "../../faults/lib/plant" as plant;
caught_by("start_refusals", "both a pane and a folder");

plant::in_params("agent.start", || this.remove("cwd"));
