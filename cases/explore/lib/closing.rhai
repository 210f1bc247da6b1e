//! What closing a pane, a tab and a window have in common.
import "layout" as layouts;
import "world" as worlds;

/// Calls `close`, after which the shells of these panes must end.
fn ending_shells(world, panes, event, close) {
    let can_see_them = "pane.procs" in world.methods;
    if can_see_them {
        let requests = panes.map(|pane| `[${pane}, "pane.procs"]`).join(", ");
        look(`let shells = eventually(|| together([${requests}])).map(|tree| tree.root_pid);`);
    }
    close.call();
    if can_see_them {
        check(`eventually(|| expect(shells.filter(|pid| is_running(pid)), "the shells that still run").to_be_empty(), 5);`);
    }
    for pane in panes {
        world.gone[pane] = event;
    }
    world
}

/// The sibling fills the split and the tab unzooms. The last pane takes its tab with it.
fn remove_pane(world, pane) {
    let place = world.panes[pane];
    if place.path.is_empty() {
        // If the app activates the tab first, it is then the active tab that closes.
        return remove_tabs(worlds::may_activate_any(world, pane), [place.tab]);
    }
    let tab = world.tabs[place.tab];
    let side = place.path.pop();
    let sibling = layouts::at(tab.layout, place.path)[if side == "first" { "second" } else { "first" }];
    tab.layout = layouts::replace_at(tab.layout, place.path, sibling);
    tab.zoom = ();
    if tab.focus == pane { tab.focus = layouts::first_pane(sibling); }
    world.tabs[place.tab] = tab;
    worlds::may_activate(world, pane) + #{ touched: layouts::first_pane(sibling) }
}

/// `tabs` are indexes into `world.tabs`.
fn remove_tabs(world, tabs) {
    world.tabs = world.tabs.filter(|tab, at| at !in tabs);
    world
}
