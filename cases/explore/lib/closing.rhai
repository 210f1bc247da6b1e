//! What closing a pane, a tab and a window have in common.
import "layout" as layouts;
import "world" as worlds;

/// Performs `close_code`, which closes these panes, and checks that their shells end within 5 s.
/// Later lines of the case find the app's answer in `reply`.
fn close_panes(world, panes, close_code) {
    let lists_processes = "pane.procs" in world.methods;
    if lists_processes {
        look(`let shell_pids = [${panes.join(", ")}].map(|pane| eventually(|| pane.procs()).root_pid);`);
    }
    // A shell that is still starting counts as busy, so the close may be refused at first.
    perform(`let reply = eventually(|| ${close_code});`);
    if lists_processes {
        let running = "shell_pids.filter(|pid| is_running(pid))";
        check(`eventually(|| expect(${running}, "the shells that still run").to_be_empty(), 5);`);
    }
    for pane in panes {
        world.gone[pane] = "closed";
    }
    world
}

/// Predicts the tabs once a pane has gone. Its sibling takes over their split, and any zoom ends.
/// A pane that was alone takes its tab with it.
fn remove_pane(world, pane) {
    let place = world.panes[pane];
    if place.is_alone {
        // The app may activate the tab before closing it, and then any other tab may follow.
        world = worlds::may_activate_any(world, pane);
        return remove_tabs(world, [place.tab]);
    }
    let tab = world.tabs[place.tab];
    let split_path = place.path;
    let side = split_path.pop();
    let split = layouts::at(tab.layout, split_path);
    let sibling = if side == "first" { split.second } else { split.first };

    tab.layout = layouts::replace_at(tab.layout, split_path, sibling);
    tab.zoom = ();
    if tab.focus == pane { tab.focus = layouts::first_pane(sibling); }
    world.tabs[place.tab] = tab;
    world = worlds::may_activate(world, pane);
    world.last_pane = layouts::first_pane(sibling);
    world
}

/// Removes the tabs at these positions from `world.tabs`.
fn remove_tabs(world, positions) {
    world.tabs = world.tabs.filter(|tab, position| position !in positions);
    world
}
