//! The second window stays.
import "../../faults/lib/plant" as plant;
caught_by("second_window", "the windows left");

plant::ignore("window.close");
