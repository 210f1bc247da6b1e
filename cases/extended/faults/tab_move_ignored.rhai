//! A tab stays where it is.
import "../../faults/lib/plant" as plant;
caught_by("tab_order", "the order after a move");

plant::ignore("tab.move");
