//! What the operations that type into a shell have in common.
import "../../lib/shell" as shell;

/// The methods that the app must advertise for such an operation.
fn methods() {
    ["pane.prompt", "pane.read", "pane.procs"]
}

/// Waits until the pane's shell is ready for input, and returns the world with `dialect` filled in.
fn await_shell(world, pane) {
    // A saved case imports nothing, so it gets plain code where the walk calls lib/shell.rhai.
    let handle = world.handles[pane];
    perform(`wait_for(|| captures(${pane}.text(), "\\S")); // Its shell has started.`, || shell::ready(handle));
    if world.dialect == () {
        world.dialect = look(`${pane}.procs();`, || shell::dialect(handle));
    }
    world
}
