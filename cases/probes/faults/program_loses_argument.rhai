//! The end of the typed line is lost.
import "../../faults/lib/plant" as plant;
caught_by("fake_program", "the program's arguments");

plant::in_params("pane.prompt", || this.text.replace(" 42", ""));
