//! A closed tab stays.
import "../../faults/lib/plant" as plant;
caught_by("tab_order", "the tabs left");

plant::ignore("tab.close");
