//! Control+D does not reach the program.
import "../../faults/lib/plant" as plant;
caught_by("fake_program", "the program's input");

plant::ignore("pane.send_key");
