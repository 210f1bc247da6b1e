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
let without_sizes = #{ "measure a window": 0 };
let with_sizes = #{ "type": 0.2, "close while busy": 0.2, "rename a tab": 0.2 };
favour(without_sizes);
favour(with_sizes + #{ "close a pane": 1.5, "zoom": 2, "new tab": 0, "new window": 0 });
favour(without_sizes + #{ "split": 2, "close a pane": 2, "resize": 2, "zoom": 2, "new tab": 0.2, "new window": 0 });
favour(without_sizes + #{ "new tab": 3, "move a tab": 3, "rename a tab": 2, "close a tab": 2, "split": 0.4 });
favour(without_sizes + #{ "restart": 8, "resize": 2, "rename a tab": 2, "move a tab": 2, "new window": 0 });
favour(without_sizes + #{ "new window": 8, "close a window": 2, "type": 2, "new tab": 1.5 });
favour(without_sizes + #{ "type": 4, "exit a shell": 2, "close while busy": 3, "zoom": 2 });
favour(with_sizes + #{ "focus a pane": 2, "restart": 2, "new window": 0.5 });
