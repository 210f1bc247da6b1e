//! What Nebula must do after any sequence of operations. `rhaiform explore` walks through it.
//!
//! A walk is a random sequence of operations. Each operation takes the world, which is what the
//! model knows about the app (see lib/world.rhai). It acts on the app, and returns the world as it
//! must be afterwards. The model then compares that prediction with the app's snapshot.
//!
//! Operations act through strings of code, so that a walk that fails can be saved as an ordinary
//! case: `perform` changes the app, `look` reads from it, and `check` asserts something. In that
//! code, `nebula` is the app, and each pane has a variable.
import "lib/compare" as compare;
import "lib/world" as worlds;

// These files declare the operations.
import "panes";
import "tabs";
import "windows";
import "refusals";
import "shells";
import "sizes";
import "restarts";

at_start(|| worlds::start());

// Three things follow every step, in this order: the snapshot is taken from the latest reply, the
// invariants are checked on it, and it is compared with the prediction.
after_each(|world| {
    world.snapshot = look("let now = nebula.snapshot();", || world.app.last_snapshot());
    world
});
import "invariants";
after_each(|world| compare::with_snapshot(world));

// The app may crash or change a moment after the last step, so wait and compare once more.
at_end(|world| {
    perform("sleep(0.5);");
    worlds::refresh_snapshot();
    world
});

// A mix multiplies the weights of some operations for a whole walk, and 0 turns an operation off.
// Without mixes, a short walk would seldom build a deep layout or a window with many tabs.
// The mixes below are made from these parts.
const ONE_WINDOW = #{ "new window": 0 };
const NO_TYPING = #{ "type": 0, "exit a shell": 0, "close while busy": 0 };
const MORE_TABS = #{ "new tab": 3, "move a tab": 3, "rename a tab": 3, "split": 0.4, "zoom": 0.5 };
// The next change to a layout corrects a wrong PTY size, so a walk either measures after every
// change or never measures.
const NO_MEASURING = #{ "measure a window": 0 };

// A little of everything, at the operations' own weights.
const GENERAL = NO_MEASURING;

// Measures the PTYs of a single tab while its panes are split, zoomed and closed.
const SIZES_IN_ONE_TAB = ONE_WINDOW
    + #{ "close a pane": 1.5, "zoom": 2, "new tab": 0, "type": 0, "close while busy": 0 };

// Nests splits deeply in a few tabs, and resizes, zooms and closes panes inside them.
const DEEP_LAYOUTS = NO_MEASURING + ONE_WINDOW + NO_TYPING
    + #{ "split": 2, "close a pane": 2, "resize": 2, "zoom": 2, "new tab": 0.2 };

// Fills one window with tabs, and moves, renames and closes them.
const MANY_TABS = NO_MEASURING + ONE_WINDOW + NO_TYPING + MORE_TABS + #{ "close a tab": 2 };

// Builds up named tabs and splits, and then restarts the app to see that they come back.
const RESTARTS = NO_MEASURING + ONE_WINDOW + NO_TYPING
    + #{ "restart": 3, "new tab": 2, "rename a tab": 3, "move a tab": 2, "close a pane": 0.3 };

// Opens and closes windows that have several tabs each.
const MANY_WINDOWS = NO_MEASURING + MORE_TABS + #{ "new window": 10, "close a window": 2 };

// Types into shells, often in panes that a zoom hides, and tries to close busy ones.
const TYPING = NO_MEASURING + #{ "type": 4, "exit a shell": 2, "close while busy": 3, "zoom": 2 };

// Measures PTYs while panes are resized and the focus moves between tabs.
const SIZES_ACROSS_TABS = NO_TYPING
    + #{ "focus a pane": 3, "resize": 2, "new tab": 1.5, "rename a tab": 0, "new window": 0.5 };

// Walks use the mixes in turn.
favour(GENERAL);
favour(SIZES_IN_ONE_TAB);
favour(DEEP_LAYOUTS);
favour(MANY_TABS);
favour(RESTARTS);
favour(MANY_WINDOWS);
favour(TYPING);
favour(SIZES_ACROSS_TABS);
