//! The world: all that the model knows about the app. A pane goes by the name of its variable in
//! the case, and a tab or a window by any of its panes.
//!
//! `tabs` is what operations predict. It has the tabs of every window, in order, each as
//! `#{ window, layout, focus, zoom, name, active }`. A field is `"any"` where the app may choose.
//! `panes` is worked out from that after each step: by name, the `tab` (an index into `tabs`), the
//! `path`, and the shares of `columns` and `rows`.
import "layout" as layouts;

/// Starts an app, and returns its world.
fn start() {
    let app = perform("let nebula = start_app();");
    let name = new_name("pane");
    let pane = look(`let ${name} = nebula.pane();`);
    let world = #{
        app: app,
        methods: look("nebula.describe().capabilities"),
        keeps_lifecycles: look(`nebula.supports("events.pane_lifecycle")`),
        tabs: [lone_tab(pane, name)],
        panes: #{},
        // The layouts that `panes` was worked out from.
        shapes: [],
        // By name, for every pane of this launch.
        handles: #{},
        // By window id and then pane id.
        names: #{},
        // The lifecycle event of each pane that has gone, by name.
        gone: #{},
        // Every name that a tab has been given.
        tab_names: [],
        // The pane that the last step acted on.
        touched: name,
        // The first pane of a window that nothing has been done to yet.
        untouched: name,
        // Panes that have been too small to show a line of text.
        cramped: [],
        // By window id, the variable that holds its size.
        sizes: #{},
        // The drawn tabs when panes were last measured.
        measured: (),
        dialect: (),
        may_restart: 2,
    };
    admit(world, name, pane)
}

/// A tab of one new pane.
fn lone_tab(pane, name) {
    #{ window: pane.window().id, layout: name, focus: name, zoom: (), name: (), active: true }
}

/// Adds a new pane's handle, whose id must be new as well.
fn admit(world, name, pane) {
    let window = `${pane.window().id}`;
    world.names[window] = world.names.get(window) ?? #{};
    let namesake = world.names[window].get(`${pane.id}`);
    if namesake != () {
        check(`expect(${name}.id, "the id of the new pane").not.to_equal(${namesake}.id);`);
    }
    world.names[window][`${pane.id}`] = name;
    world.handles[name] = pane;
    world.touched = name;
    world
}

/// Picks an open pane.
fn pick_pane(world) {
    pick_pane(world, |place, tab| 1)
}

/// The same, where `weigh` says how likely each is, given its place and its tab. The pane that the
/// last step acted on, and its neighbours, are likelier still, so that operations meet.
fn pick_pane(world, weigh) {
    let last = world.panes.get(world.touched);
    let weights = #{};
    for place in world.panes.values() {
        let nearness = if place.name == last?.name { 3 } else if place.tab == last?.tab { 2 } else { 1 };
        weights[place.name] = nearness * weigh.call(place, world.tabs[place.tab]);
    }
    pick(keys(weights).filter(|name| weights[name] > 0), |name| weights[name])
}

/// Picks a tab, each as likely as `weigh` says however many panes it has, and returns its oldest pane.
fn pick_tab(world, weigh) {
    let oldest = [];
    oldest.pad(world.tabs.len(), ());
    for place in world.panes.values() {
        oldest[place.tab] = oldest[place.tab] ?? place.name;
    }
    pick_pane(world, |place, tab| if place.name == oldest[place.tab] { weigh.call(tab) } else { 0 })
}

fn window_count(world) {
    world.tabs.filter(|tab| tab.active).len()
}

fn tab_of(world, pane) {
    world.tabs[world.panes[pane].tab]
}

/// The tabs of the pane's window, as indexes into `world.tabs`.
fn row_of(world, pane) {
    let window = tab_of(world, pane).window;
    world.tabs.map(|tab, at| if tab.window == window { at }).filter(|at| at != ())
}

/// The place of the pane's tab in its window.
fn tab_index(world, pane) {
    world.panes[pane].tab - row_of(world, pane)[0]
}

/// The names of the panes in these tabs, which are indexes into `world.tabs`.
fn panes_in(world, tabs) {
    world.panes.values().filter(|place| place.tab in tabs).map(|place| place.name)
}

/// The pane's tab becomes the active one of its window.
fn activate(world, pane) {
    for at in row_of(world, pane) {
        world.tabs[at].active = at == world.panes[pane].tab;
    }
    world.touched = pane;
    world
}

/// The pane's tab may become the active one, or the active one may stay so.
fn may_activate(world, pane) {
    for at in row_of(world, pane) {
        if world.tabs[at].active == true || at == world.panes[pane].tab {
            world.tabs[at].active = "any";
        }
    }
    world.touched = pane;
    world
}

/// Any tab of the pane's window may become the active one.
fn may_activate_any(world, pane) {
    for at in row_of(world, pane) {
        world.tabs[at].active = "any";
    }
    world.touched = pane;
    world
}
