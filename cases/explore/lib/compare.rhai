//! Compares the predicted tabs with the snapshot.
//!
//! That takes no request while they agree. Where they differ, each prediction is spelt out as a
//! line of the case, and the first that fails is the finding.
import "layout" as layouts;

/// Returns the world as the app has it, with whatever was left open filled in.
fn with_snapshot(world) {
    let seen = tabs_in(world, world.snapshot);
    let differing = world.tabs.map(|tab, at| if !agrees(tab, seen.get(at)) { at }).filter(|at| at != ());
    if !differing.is_empty() || seen.len() != world.tabs.len() {
        spell_out(world, differing);
        seen = tabs_in(world, look("nebula.snapshot()"));
    }
    world.tabs = seen;
    // Most steps leave the layouts alone.
    let shapes = seen.map(|tab| tab.layout);
    if shapes == world.shapes { world } else { locate_panes(world + #{ shapes: shapes }) }
}

private fn tabs_in(world, snapshot) {
    let tabs = [];
    for window in snapshot.windows {
        let names = world.names.get(`${window.id}`) ?? #{};
        for tab in window.tabs {
            tabs.push(#{
                window: window.id,
                layout: layouts::from_snapshot(tab.layout, names),
                focus: names.get(`${tab.focused_pane_id}`),
                zoom: names.get(`${tab.get("zoomed_pane_id")}`),
                // Without a name of its own a tab may have any label, except another's name.
                name: if tab.label in world.tab_names { tab.label },
                active: tab.active,
            });
        }
    }
    tabs
}

private fn agrees(predicted, seen) {
    if predicted == seen { return true; }
    seen != () && keys(predicted).all(|field| predicted[field] == "any" || predicted[field] == seen[field])
}

private fn locate_panes(world) {
    world.panes = #{};
    for (tab, at) in world.tabs {
        for place in layouts::places(tab.layout) {
            world.panes[place.name] = place + #{ tab: at };
            if min(place.columns, place.rows) < 0.1 && place.name !in world.cramped {
                world.cramped.push(place.name);
            }
        }
    }
    if world.touched != world.untouched || world.panes.get(world.untouched)?.path != [] {
        world.untouched = ();
    }
    world
}

private fn spell_out(world, differing) {
    look("let replied = nebula.last_snapshot();", || world.snapshot);
    check(`expect(nebula.snapshot().revision, "the revision").to_be_at_least(replied.revision);`);

    let sizes = [];
    let indexes = [];
    for (tab, at) in world.tabs {
        if at == 0 || tab.window != world.tabs[at - 1].window { sizes.push(0); }
        indexes.push(sizes[-1]);
        sizes[-1] += 1;
    }
    check(`expect(nebula.snapshot().windows.map(|window| window.tabs.len()), "the number of tabs in each window").to_equal(${sizes});`);
    for at in differing {
        spell_out_tab(world.tabs[at], indexes[at], world.tab_names);
    }

    // The app is as it should be, so it was the reply that was wrong.
    look(`let outline = |snapshot| snapshot.windows.map(|window| window.tabs.map(|it| [it.layout, it.active, it.focused_pane_id, it.get("zoomed_pane_id")]));`);
    check(`expect(outline.call(replied), "the snapshot in the reply").to_equal(outline.call(nebula.snapshot()));`);
}

private fn spell_out_tab(tab, index, tab_names) {
    let pane = layouts::first_pane(tab.layout);
    let its = `of the tab with ${pane}`;
    look(`let state = ${pane}.tab().state();`);

    let shape = layouts::shape(tab.layout, |name| `#{ pane_id: ${name}.id }`);
    check(`expect(state.layout, "the layout ${its}").to_include(${shape});`);
    for path in layouts::splits(tab.layout) {
        let ratio = layouts::at(tab.layout, path).ratio;
        check(`expect(state.layout${layouts::spelt(path)}.ratio, "a ratio ${its}").to_be_close_to(${ratio}, 0.002);`);
    }
    if tab.zoom != "any" {
        let zoomed = if tab.zoom == () { "()" } else { `${tab.zoom}.id` };
        check(`expect(state.get("zoomed_pane_id"), "the zoomed pane ${its}").to_equal(${zoomed});`);
    }
    if tab.focus != "any" {
        check(`expect(state.focused_pane_id, "the focused pane ${its}").to_equal(${tab.focus}.id);`);
    }
    check_label("state", its, tab.name, tab_names);
    check(`expect(state.index, "the index ${its}").to_equal(${index});`);
    if tab.active != "any" {
        check(`expect(state.active, "the active flag ${its}").to_equal(${tab.active});`);
    }
}

/// `state` is the code for a tab in a snapshot, and `its` the words for it.
fn check_label(state, its, name, tab_names) {
    if name != () {
        check(`expect(${state}.label, "the label ${its}").to_equal(${to_json(name)});`);
        return;
    }
    for other in tab_names {
        check(`expect(${state}.label, "the label ${its}").not.to_equal(${to_json(other)});`);
    }
}
