//! A line that was wrapped anew is read as two.
import "../../faults/lib/plant" as plant;
caught_by("reflow", "the text once narrow");

plant::on_screen("9012", "90\n12");
