//! The app starts with two windows.
import "lib/plant" as plant;
caught_by("boot", "the number of windows");

plant::in_result("runtime.snapshot", || this.windows += [this.windows[0] + #{ id: 2 }]);
