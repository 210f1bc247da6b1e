//! Compares the predicted tabs with the app's snapshot.
//!
//! The model first compares them itself. Only if they differ does it run a `check` for each part
//! of the prediction. The first check that fails becomes the last line of the saved case.
import "layout" as layouts;

/// Fails if the app differs from the prediction. Otherwise it returns the world with each "any"
/// replaced by what the app chose, and with `world.panes` brought up to date.
fn with_snapshot(world) {
    let actual_tabs = tabs_in(world, world.snapshot);
    let differing = [];
    for (tab, position) in world.tabs {
        if !agrees(tab, actual_tabs.get(position)) { differing.push(position); }
    }
    if !differing.is_empty() || actual_tabs.len() != world.tabs.len() {
        check_prediction(world, differing);
        actual_tabs = tabs_in(world, look("nebula.snapshot();"));
    }
    world.tabs = actual_tabs;

    let current_layouts = actual_tabs.map(|tab| tab.layout);
    if current_layouts == world.previous_layouts { return world; }
    world.previous_layouts = current_layouts;
    locate_panes(world)
}

/// Checks a tab's label against its name. `tab_code` is code that gives the tab's state, and
/// `which_tab` is how a failure refers to the tab.
fn check_label(tab_code, which_tab, name, used_tab_names) {
    let expect_label = `expect(${tab_code}.label, "the label of ${which_tab}")`;
    if name != () {
        check(`${expect_label}.to_equal(${to_json(name)});`);
        return;
    }
    // A tab without a name may have any label, except a name that some tab was given.
    for used_name in used_tab_names {
        check(`${expect_label}.not.to_equal(${to_json(used_name)});`);
    }
}

/// Checks a tab's splits and their ratios. `code_for_pane` gives the code that each pane must match.
fn check_layout(tab_code, which_tab, layout, code_for_pane) {
    let expected = layouts::to_code(layout, code_for_pane);
    check(`expect(${tab_code}.layout, "the layout of ${which_tab}").to_include(${expected});`);
    for path in layouts::split_paths(layout) {
        let split_code = `${tab_code}.layout${layouts::path_to_code(path)}`;
        let ratio = layouts::at(layout, path).ratio;
        check(`expect(${split_code}.ratio, "a ratio of ${which_tab}").to_be_close_to(${ratio}, 0.002);`);
    }
}

/// The tabs of a snapshot, in the form of `world.tabs`.
private fn tabs_in(world, snapshot) {
    let tabs = [];
    for window in snapshot.windows {
        let panes_by_id = world.panes_by_id.get(`${window.id}`) ?? #{};
        for tab in window.tabs {
            tabs.push(#{
                window: window.id,
                layout: layouts::from_snapshot(tab.layout, panes_by_id),
                focus: panes_by_id.get(`${tab.focused_pane_id}`),
                zoom: panes_by_id.get(`${tab.get("zoomed_pane_id")}`),
                // A label that the model never gave is the app's own, so the tab has no name.
                name: if tab.label in world.used_tab_names { tab.label } else { () },
                active: tab.active,
            });
        }
    }
    tabs
}

private fn agrees(predicted, actual) {
    if predicted == actual { return true; }
    if actual == () { return false; }
    keys(predicted).all(|field| predicted[field] == "any" || predicted[field] == actual[field])
}

/// Works `world.panes` out from the layouts.
private fn locate_panes(world) {
    world.panes = #{};
    for (tab, position) in world.tabs {
        for place in layouts::places(tab.layout) {
            world.panes[place.name] = place + #{ tab: position };
            if layouts::is_too_small(place) && place.name !in world.too_small {
                world.too_small.push(place.name);
            }
        }
    }
    // Once a step has split that pane or turned to another, it may no longer fill its window.
    let pane = world.pane_filling_new_window;
    let still_fills_window = pane == world.last_pane && pane in world.panes && world.panes[pane].is_alone;
    if !still_fills_window { world.pane_filling_new_window = (); }
    world
}

/// Finds what is wrong. `differing` has the positions of the tabs that differ from the prediction.
private fn check_prediction(world, differing) {
    look("let replied = nebula.last_snapshot();", || world.snapshot);
    check(`expect(nebula.snapshot().revision, "the revision").to_be_at_least(replied.revision);`);

    // Count the tabs of each window, and number them from 0 as the app does.
    let tab_counts = [];
    let indexes = [];
    for (tab, position) in world.tabs {
        let starts_window = position == 0 || tab.window != world.tabs[position - 1].window;
        if starts_window { tab_counts.push(0); }
        indexes.push(tab_counts[-1]);
        tab_counts[-1] += 1;
    }
    look("let tab_counts = nebula.snapshot().windows.map(|window| window.tabs.len());");
    check(`expect(tab_counts, "the number of tabs in each window").to_equal(${tab_counts});`);
    for position in differing {
        check_tab(world.tabs[position], indexes[position], world.used_tab_names);
    }

    // A fresh snapshot has passed every check, so the snapshot in the reply must have been wrong.
    look(`
        let outline = |snapshot| snapshot.windows.map(|window| {
            window.tabs.map(|tab| [tab.layout, tab.active, tab.focused_pane_id, tab.get("zoomed_pane_id")])
        });
    `);
    check(`expect(outline.call(replied), "the snapshot in the reply").to_equal(outline.call(nebula.snapshot()));`);
}

private fn check_tab(tab, index, used_tab_names) {
    let first_pane = layouts::first_pane(tab.layout);
    let which_tab = `the tab with ${first_pane}`;
    look(`let state = ${first_pane}.tab().state();`);

    check_layout("state", which_tab, tab.layout, |pane| `#{ pane_id: ${pane}.id }`);
    if tab.zoom != "any" {
        let zoomed_id = if tab.zoom == () { "()" } else { `${tab.zoom}.id` };
        check(`expect(state.get("zoomed_pane_id"), "the zoomed pane of ${which_tab}").to_equal(${zoomed_id});`);
    }
    if tab.focus != "any" {
        check(`expect(state.focused_pane_id, "the focused pane of ${which_tab}").to_equal(${tab.focus}.id);`);
    }
    check_label("state", which_tab, tab.name, used_tab_names);
    check(`expect(state.index, "the index of ${which_tab}").to_equal(${index});`);
    if tab.active != "any" {
        check(`expect(state.active, "the active flag of ${which_tab}").to_equal(${tab.active});`);
    }
}
