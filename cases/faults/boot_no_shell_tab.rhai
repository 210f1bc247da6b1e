//! The only tab is not a shell.
import "lib/plant" as plant;
caught_by("boot", "the kinds of tab");

plant::in_result("runtime.snapshot", || this.windows[0].tabs[0].kind = "settings");
