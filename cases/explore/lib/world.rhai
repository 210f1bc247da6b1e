//! The world is a map of everything that the model knows about the app.
//!
//! In the model, a `pane` is a string: the name of the pane's variable in the saved case. The value
//! of that variable is called its `handle`. A tab or a window is reached through one of its panes.
//!
//! Operations predict `world.tabs`, which lists the tabs of all windows in order. Each tab has:
//!
//!     window   the id of its window
//!     layout   its splits and panes; see layout.rhai
//!     focus    its focused pane
//!     zoom     its zoomed pane, or ()
//!     name     the name that it was given, or ()
//!     active   whether it is the active tab of its window
//!
//! Where the app is free to choose, an operation sets the field to "any".
//!
//! `world.panes` is worked out from the tabs after each step. It maps each open pane to its place:
//!
//!     name           the pane
//!     tab            the position of its tab in `world.tabs`
//!     path           where it is in the tab's layout
//!     is_alone       whether it is the tab's only pane
//!     columns, rows  its share of the tab's width and height, from 0 to 1
//!
//! Rhai passes maps by value, so a function that changes the world returns the new one.

/// Starts an app, and returns its world.
fn start() {
    let app = perform("let nebula = start_app();");
    let pane = new_name("pane");
    let handle = look(`let ${pane} = nebula.pane();`);
    let world = #{
        app: app,
        methods: look("let methods = nebula.describe().capabilities;"),
        keeps_lifecycles: look(`let keeps_lifecycles = nebula.supports("events.pane_lifecycle");`),
        tabs: [lone_tab(handle, pane)],
        panes: #{},
        // The layouts from which `panes` was last worked out.
        previous_layouts: [],
        // The handle of every pane since the app started, open or not.
        handles: #{},
        // The same panes by window id, and then by pane id. A map's keys are strings.
        panes_by_id: #{},
        // For each pane that has gone, its lifecycle event: "closed" or "exited".
        gone: #{},
        // Every name that has been given to a tab.
        used_tab_names: [],
        // The pane that the last step acted on.
        last_pane: pane,
        // The only pane of a new window, whose size is therefore the window's, or ().
        pane_filling_new_window: pane,
        // The panes that have at some time been too small to type into.
        too_small: [],
        // For each measured window, by id: its `columns`, its `rows`, and the case's `variable` for them.
        window_sizes: #{},
        // What the windows showed when their panes were last measured.
        measured_layouts: (),
        // The shell's dialect, once an operation has needed it.
        dialect: (),
        // Nebula gives up on a session that it has restored three times without an autosave.
        restarts_left: 2,
    };
    register_pane(world, pane, handle)
}

/// Asks the app for a snapshot. A step is compared with the snapshot in the latest reply, so an
/// operation calls this if it ends with a refusal or a read, whose replies carry none.
fn refresh_snapshot() {
    look("nebula.snapshot();");
}

/// The entry in `world.tabs` for a new tab that has only this pane.
fn lone_tab(handle, pane) {
    #{ window: handle.window().id, layout: pane, focus: pane, zoom: (), name: (), active: true }
}

/// Remembers a new pane's handle and id, and checks that no earlier pane of its window had that id.
fn register_pane(world, pane, handle) {
    let window_id = handle.window().id.to_string();
    let pane_id = handle.id.to_string();
    if window_id !in world.panes_by_id { world.panes_by_id[window_id] = #{}; }

    let earlier_pane = world.panes_by_id[window_id].get(pane_id);
    if earlier_pane != () {
        check(`expect(${pane}.id, "the id of the new pane").not.to_equal(${earlier_pane}.id);`);
    }
    world.panes_by_id[window_id][pane_id] = pane;
    world.handles[pane] = handle;
    world.last_pane = pane;
    world
}

/// Picks an open pane at random.
fn pick_pane(world) {
    pick_pane(world, |place, tab| 1)
}

/// Picks an open pane. `weigh` gets each pane's place and tab, and returns its weight: a pane of
/// weight 2 is twice as likely as one of weight 1, and a pane of weight 0 is never picked.
fn pick_pane(world, weigh) {
    let last = world.panes.get(world.last_pane);
    let weights = #{};
    for place in world.panes.values() {
        // Bugs show where operations meet, so prefer the last step's pane and the rest of its tab.
        let nearness = if place.name == last?.name { 3 } else if place.tab == last?.tab { 2 } else { 1 };
        weights[place.name] = nearness * weigh.call(place, world.tabs[place.tab]);
    }
    let candidates = keys(weights).filter(|pane| weights[pane] > 0);
    pick(candidates, |pane| weights[pane])
}

/// Picks a tab at random, and returns its oldest pane.
fn pick_tab(world) {
    pick_tab(world, |tab| 1)
}

/// Picks a tab by the weight that `weigh` gives it, and returns its oldest pane.
fn pick_tab(world, weigh) {
    // One pane stands for each tab, so that a tab with many panes is no likelier than the others.
    // `world.panes` lists the oldest pane first.
    let oldest_panes = world.tabs.map(|tab| ());
    for place in world.panes.values() {
        if oldest_panes[place.tab] == () { oldest_panes[place.tab] = place.name; }
    }
    pick_pane(world, |place, tab| if place.name in oldest_panes { weigh.call(tab) } else { 0 })
}

/// The number of windows, counted by their active tabs.
fn window_count(world) {
    world.tabs.filter(|tab| tab.active).len()
}

fn tab_of(world, pane) {
    world.tabs[world.panes[pane].tab]
}

/// The positions in `world.tabs` of all the tabs in the pane's window.
fn window_tabs(world, pane) {
    let window_id = tab_of(world, pane).window;
    let positions = [];
    for (tab, position) in world.tabs {
        if tab.window == window_id { positions.push(position); }
    }
    positions
}

/// The index of the pane's tab in its own window, as the app counts it.
fn tab_index(world, pane) {
    world.panes[pane].tab - window_tabs(world, pane)[0]
}

/// The panes of the tabs at these positions in `world.tabs`.
fn panes_in(world, positions) {
    world.panes.values().filter(|place| place.tab in positions).map(|place| place.name)
}

/// Predicts that the pane's tab becomes the active tab of its window.
fn activate(world, pane) {
    for position in window_tabs(world, pane) {
        world.tabs[position].active = (position == world.panes[pane].tab);
    }
    world.last_pane = pane;
    world
}

/// Lets the app either activate the pane's tab or keep the tab that is active now.
fn may_activate(world, pane) {
    for position in window_tabs(world, pane) {
        if world.tabs[position].active == true || position == world.panes[pane].tab {
            world.tabs[position].active = "any";
        }
    }
    world.last_pane = pane;
    world
}

/// Lets the app activate any tab of the pane's window.
fn may_activate_any(world, pane) {
    for position in window_tabs(world, pane) {
        world.tabs[position].active = "any";
    }
    world.last_pane = pane;
    world
}

// Other names for two of the functions above, which a project's own operations may use.
fn admit(world, pane, handle) { register_pane(world, pane, handle) }
fn row_of(world, pane) { window_tabs(world, pane) }
