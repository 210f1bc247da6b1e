//! A pane closes though a program runs in it.
import "../../faults/lib/plant" as plant;
caught_by("fake_program", "confirmation_required");

plant::ignore("pane.close");
