//! The process outlives its last window.
import "lib/plant" as plant;
caught_by("close", "the app did not exit");

plant::ignore("window.close");
