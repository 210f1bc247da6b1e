//! A pane is closed along with the program that runs in it.
import "../../faults/lib/plant" as plant;
caught_by("busy_close", "`confirmation_required`");

plant::ignore("pane.close");
