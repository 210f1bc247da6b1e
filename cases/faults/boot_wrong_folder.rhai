//! The pane starts outside the work folder.
import "lib/plant" as plant;
caught_by("boot", "the pane's folder");

plant::in_result("runtime.snapshot", || this.windows[0].tabs[0].panes[0].cwd = app().config_dir);
