//! What the operations that type into a shell have in common.
import "../../lib/shell" as shell;

fn methods() {
    ["pane.prompt", "pane.read", "pane.procs"]
}

/// Waits until the pane can be typed at, and sees that the world knows the shell's dialect.
fn await_shell(world, pane) {
    let handle = world.handles[pane];
    perform(`wait_for(|| captures(${pane}.text(), "\\S")); // Its shell has started.`, || shell::ready(handle));
    world.dialect = world.dialect ?? look(`${pane}.procs();`, || shell::dialect(handle));
    world
}
