//! Ending the app and starting it again.
import "lib/compare" as compare;
import "lib/layout" as layouts;
import "lib/world" as worlds;

operation("restart", #{
    rule: "Saved tabs come back after a restart with their order, names, directions and ratios.",
    // A restart takes seconds, so it becomes likely only once there are panes and names to lose.
    weight: |world| {
        let named_tabs = world.tabs.filter(|tab| tab.name != ()).len();
        let things_to_lose = min(world.panes.len() - 1 + named_tabs, 8);
        things_to_lose ** 2 * 0.12
    },
}, |world| {
    only_if(world.restarts_left > 0);
    let endings = if "window.close" in world.methods { ["quit", "kill"] } else { ["kill"] };
    let ending = pick(endings, |ending| if ending == "kill" { 3 } else { 1 });
    if ending == "kill" {
        // The saved case simply sleeps. A walk goes on as soon as the autosave is there.
        perform("sleep(5); // This is time enough for an autosave.", || await_autosave(world));
        perform("nebula.restart();");
    } else {
        perform("nebula.quit();");
        perform("nebula.start();");
    }

    let tab_count = world.tabs.len();
    perform(`eventually(|| expect(nebula.window().tabs().len(), "the number of restored tabs").to_equal(${tab_count}));`);
    let window = look("let restored = nebula.window().state();");
    for (tab, index) in world.tabs {
        let tab_code = `restored.tabs[${index}]`;
        let which_tab = `restored tab ${index}`;
        compare::check_label(tab_code, which_tab, tab.name, world.used_tab_names);
        compare::check_layout(tab_code, which_tab, tab.layout, |pane| `#{ type: "pane" }`);
    }

    world.restarts_left -= 1;
    world.tabs = world.tabs.map(|tab| tab + #{ window: window.id, focus: "any", zoom: "any", active: "any" });
    renew_ids(world, window.id)
});

/// Ids start again after a restart. This forgets the old ones, and points each pane's variable at
/// the restored pane that is in its place.
fn renew_ids(world, window_id) {
    world += #{ handles: #{}, panes_by_id: #{}, gone: #{}, measured_layouts: () };
    for place in world.panes.values() {
        let leaf_code = `restored.tabs[${place.tab}].layout${layouts::path_to_code(place.path)}`;
        let handle = look(`let ${place.name} = nebula.pane(${leaf_code}.pane_id);`);
        world = worlds::register_pane(world, place.name, handle);
    }

    // The one window keeps its size, under its new id.
    let size = world.window_sizes.values().get(0);
    world.window_sizes = #{};
    if size != () { world.window_sizes[`${window_id}`] = size; }
    world
}

/// Waits up to 5 s until session.json matches the world. If it never does, that is no failure yet,
/// because the restart will show what was lost.
fn await_autosave(world) {
    try {
        wait_for(|| {
            if !is_session_saved(world) { return false; }
            // An older autosave may still be on its way to the file, so look a second time.
            sleep(0.1);
            is_session_saved(world)
        }, 5);
    } catch {}
}

fn is_session_saved(world) {
    let session = read_json(world.app.config_dir + "/session.json");
    session.tabs.len() == world.tabs.len()
        && world.tabs[session.active_tab].active
        && world.tabs.all(|tab, index| is_tab_saved(tab, session.tabs[index]))
}

fn is_tab_saved(tab, saved) {
    let focus_index = layouts::places(tab.layout).index_of(|place| place.name == tab.focus);
    saved.get("custom_name") == tab.name
        && saved.get("active_pane") == focus_index
        && is_layout_saved(tab.layout, saved.get("layout"))
}

fn is_layout_saved(layout, saved) {
    let is_saved_as_split = saved?.kind == "split";
    if !layouts::is_split(layout) { return !is_saved_as_split; }
    is_saved_as_split
        && saved.axis == layout.direction
        && abs(saved.ratio_permille - layout.ratio * 1000.0) < 1.5
        && is_layout_saved(layout.first, saved.first)
        && is_layout_saved(layout.second, saved.second)
}
