//! A tab's name is not saved on quitting.
import "../../faults/lib/plant" as plant;
caught_by("relaunch", "the saved names");

plant::ignore("tab.rename");
