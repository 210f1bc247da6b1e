//! Standard error ends up in standard output.
import "../../faults/lib/plant" as plant;
caught_by("exec", "its standard output");

plant::in_result("pane.exec", || this.stdout += this.stderr);
