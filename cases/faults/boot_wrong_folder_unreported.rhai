//! The shell starts outside the work folder, and the runtime reports no folder for it.
import "../lib/shell" as shell;
import "lib/plant" as plant;
caught_by("boot", "the pane's folder");

plant::in_result("runtime.snapshot", || this.windows[0].tabs[0].panes[0].cwd = "");
intercept("pane.prompt", |params| {
    shell::output(app().pane(), "cd ..");
    forward(params)
});
