//! What Nebula must do after any sequence of operations. `rhaiform explore` walks through it.
//!
//! An operation takes the world (see lib/world.rhai), acts on the app, and returns the world as it
//! must now be. It acts by lines of an ordinary case, so that a walk that fails can be saved as one.
import "lib/compare" as compare;
import "lib/world" as worlds;

// The operations.
import "panes";
import "tabs";
import "windows";
import "refusals";
import "shells";
import "sizes";
import "restarts";

at_start(|| worlds::start());

// After every step: take the snapshot in the last reply, hold it to the invariants, and compare.
after_each(|world| {
    world.snapshot = look("let now = nebula.snapshot();", || world.app.last_snapshot());
    world
});
import "invariants";
after_each(|world| compare::with_snapshot(world));

// A crash or a change may come late.
at_end(|world| {
    perform("sleep(0.5);");
    look("nebula.snapshot();");
    world
});

// Each walk leans one of these ways, so that deep layouts and long rows of tabs come early.
// The next change to a layout puts a wrong size right, so a walk measures after each, or never.
let unmeasured = #{ "measure a window": 0 };
let one_window = #{ "new window": 0 };
let no_typing = #{ "type": 0, "exit a shell": 0, "close while busy": 0 };
let more_tabs = #{ "new tab": 3, "move a tab": 3, "rename a tab": 3, "split": 0.4, "zoom": 0.5 };
favour(unmeasured);
favour(one_window + #{ "close a pane": 1.5, "zoom": 2, "new tab": 0, "type": 0, "close while busy": 0 });
favour(unmeasured + one_window + no_typing + #{ "split": 2, "close a pane": 2, "resize": 2, "zoom": 2, "new tab": 0.2 });
favour(unmeasured + one_window + no_typing + more_tabs + #{ "close a tab": 2 });
favour(unmeasured + one_window + no_typing + #{ "restart": 3, "new tab": 2, "rename a tab": 3, "move a tab": 2, "close a pane": 0.3 });
favour(unmeasured + more_tabs + #{ "new window": 10, "close a window": 2 });
favour(unmeasured + #{ "type": 4, "exit a shell": 2, "close while busy": 3, "zoom": 2 });
favour(no_typing + #{ "focus a pane": 3, "resize": 2, "new tab": 1.5, "rename a tab": 0, "new window": 0.5 });
