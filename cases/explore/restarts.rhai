//! Ending the app and starting it again.
import "lib/compare" as compare;
import "lib/layout" as layouts;
import "lib/world" as worlds;

operation("restart", #{
    rule: "Saved tabs come back after a restart with their order, names, directions and ratios.",
    // It takes seconds, so it waits until there is much to lose.
    weight: |world| min(world.panes.len() + world.tabs.filter(|tab| tab.name != ()).len() - 1, 8) ** 2 * 0.12,
}, |world| {
    // A session that has been restored three times without an autosave is given up.
    only_if(world.may_restart > 0);
    let endings = if "window.close" in world.methods { ["quit", "kill"] } else { ["kill"] };
    if pick(endings, |ending| if ending == "kill" { 3 } else { 1 }) == "kill" {
        perform("sleep(5); // The autosave has this long.", || await_autosave(world));
        perform("nebula.restart();");
    } else {
        perform("nebula.quit();");
        perform("nebula.start();");
    }
    perform(`eventually(|| expect(nebula.window().tabs().len(), "the number of restored tabs").to_equal(${world.tabs.len()}));`);
    let window = look("let restored = nebula.window().state();");
    for (tab, at) in world.tabs {
        check_restored(world, tab, at);
    }

    // Ids begin again, so each pane's variable gets the pane that is now in its place.
    world += #{ handles: #{}, names: #{}, gone: #{}, may_restart: world.may_restart - 1, measured: () };
    world.sizes = if world.sizes.is_empty() { #{} } else { size_for(window.id, world.sizes.values()[0]) };
    let panes = world.app.panes_in(world.app.last_snapshot());
    for place in world.panes.values() {
        let id = layouts::at(window.tabs[place.tab].layout, place.path).pane_id;
        let code = `let ${place.name} = nebula.pane(restored.tabs[${place.tab}].layout${layouts::spelt(place.path)}.pane_id);`;
        let pane = look(code, || panes.find(|pane| pane.id == id) ?? world.app.pane(id));
        world = worlds::admit(world, place.name, pane);
    }
    world.tabs = world.tabs.map(|tab| tab + #{ window: window.id, focus: "any", zoom: "any", active: "any" });
    world
});

fn size_for(window, size) {
    let sizes = #{};
    sizes[`${window}`] = size;
    sizes
}

fn check_restored(world, tab, at) {
    let state = `restored.tabs[${at}]`;
    let its = `of restored tab ${at}`;
    compare::check_label(state, its, tab.name, world.tab_names);
    check(`expect(${state}.layout, "the layout ${its}").to_include(${layouts::shape(tab.layout, |name| `#{ type: "pane" }`)});`);
    for path in layouts::splits(tab.layout) {
        let ratio = layouts::at(tab.layout, path).ratio;
        check(`expect(${state}.layout${layouts::spelt(path)}.ratio, "a ratio ${its}").to_be_close_to(${ratio}, 0.002);`);
    }
}

/// Waits until session.json has the world, or as long as the autosave may take. If it never does,
/// the restart shows what was lost.
fn await_autosave(world) {
    let path = world.app.config_dir + "/session.json";
    let is_saved = || {
        let saved = read_json(path);
        saved.tabs.len() == world.tabs.len() && world.tabs[saved.active_tab].active
            && world.tabs.all(|tab, at| is_saved_as(tab, saved.tabs[at]))
    };
    // The second look sees past an older autosave that was being written during the first.
    try { wait_for(|| is_saved.call() && { sleep(0.1); is_saved.call() }, 5); } catch {}
}

fn is_saved_as(tab, saved) {
    let focus = layouts::places(tab.layout).index_of(|place| place.name == tab.focus);
    saved.get("custom_name") == tab.name && saved.get("active_pane") == focus && has_layout(saved.get("layout"), tab.layout)
}

fn has_layout(node, layout) {
    if node?.kind != "split" || !layouts::is_split(layout) {
        return node?.kind != "split" && !layouts::is_split(layout);
    }
    node.axis == layout.direction && abs(node.ratio_permille - layout.ratio * 1000.0) < 1.5
        && has_layout(node.first, layout.first) && has_layout(node.second, layout.second)
}
