//! What is typed at a pane after a relaunch is changed on its way.
import "../../faults/lib/plant" as plant;
caught_by("relaunch", "the command's output");

plant::in_params("pane.prompt", || this.text.replace("live", "dead"));
