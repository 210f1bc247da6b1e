//! Splitting, resizing, zooming, focusing and closing panes.
import "lib/closing" as closing;
import "lib/layout" as layouts;
import "lib/world" as worlds;

operation("split", #{
    rule: "A split puts the new pane second, at half, focuses it, unzooms, and changes nothing else.",
    needs: ["pane.split"],
    weight: |world| switch world.panes.len() { 0..4 => 20, 4..7 => 10, 7..10 => 4, _ => 0 },
}, |world| {
    let source = worlds::pick_pane(world);
    let direction = pick(["left_right", "top_bottom"]);
    let name = new_name("pane");
    let pane = perform(`let ${name} = ${source}.split("${direction}");`);
    after_split(worlds::admit(world, name, pane), source, name, direction)
});

operation("split the focused pane", #{
    rule: "A split that names no pane splits the focused one.",
    needs: ["pane.split"],
    weight: |world| if world.panes.len() < 10 { 2 } else { 0 },
}, |world| {
    let source = worlds::pick_pane(world, |place, tab| if tab.active && tab.focus == place.name { 1 } else { 0 });
    let direction = pick(["left_right", "top_bottom"]);
    let name = new_name("pane");
    perform(`let reply = nebula.request("pane.split", #{ window_id: ${source}.window().id, direction: "${direction}" });`);
    check(`expect(reply.action.source_pane_id, "the pane that was split").to_equal(${source}.id);`);
    let pane = look(`let ${name} = nebula.panes().find(|it| it.window().id == reply.action.window_id && it.id == reply.action.pane_id);`);
    check(`expect(${name}, "the new pane").not.to_equal(());`);
    after_split(worlds::admit(world, name, pane), source, name, direction)
});

fn after_split(world, source, name, direction) {
    let place = world.panes[source];
    let tab = world.tabs[place.tab];
    let split = #{ direction: direction, ratio: 0.5, first: source, second: name };
    world.tabs[place.tab] += #{ layout: layouts::replace_at(tab.layout, place.path, split), focus: name, zoom: () };
    worlds::may_activate(world, source) + #{ touched: name }
}

operation("resize", #{
    rule: "A resize sets the pane's own share of its nearest split, and changes nothing else.",
    needs: ["pane.resize"],
    weight: 10,
}, |world| {
    let pane = worlds::pick_pane(world, |place, tab| place.path.len() * if tab.active { 1 } else { 2 });
    let share = pick([0.3, 0.7, 0.375, 0.625, 0.333, 0.25, 0.8, 0.5, 0.05, 0.95]);
    perform(`let reply = ${pane}.resize(${share});`);
    check(`expect(reply.action.ratio, "the ratio in the reply").to_be_close_to(${share}, 0.001);`);

    let place = world.panes[pane];
    let layout = world.tabs[place.tab].layout;
    let side = place.path.pop();
    let ratio = layouts::rounded(if side == "first" { share } else { 1.0 - share });
    let split = layouts::at(layout, place.path) + #{ ratio: ratio };
    world.tabs[place.tab].layout = layouts::replace_at(layout, place.path, split);
    worlds::may_activate(world, pane)
});

operation("zoom", #{
    rule: "A zoom sets and never toggles, focuses the pane, activates its tab, and changes nothing else.",
    needs: ["pane.zoom"],
    weight: 10,
}, |world| {
    let pane = worlds::pick_pane(world, |place, tab| if tab.zoom != () { 2 } else if place.path != [] { 1 } else { 0.05 });
    let in_chance = if worlds::tab_of(world, pane).zoom == () { 6 } else { 1 };
    let choices = if world.panes[pane].path == [] { [false] } else { [true, false] };
    let zoomed = pick(choices, |zoomed| if zoomed { in_chance } else { 1 });
    perform(`let reply = ${pane}.zoom(${zoomed});`);
    check(`expect(reply.action, "the reply").to_include(#{ pane_id: ${pane}.id, zoomed: ${zoomed} });`);

    world.tabs[world.panes[pane].tab] += #{ focus: pane, zoom: if zoomed { pane } };
    worlds::activate(world, pane)
});

operation("focus a pane", #{
    rule: "Focusing a pane activates its tab, unzooms it, and changes nothing else.",
    needs: ["window.focus"],
    weight: 7,
}, |world| {
    let pane = worlds::pick_pane(world, |place, tab| if !tab.active { 3 } else if tab.focus != place.name { 2 } else { 1 });
    // A pane's id is enough to find its window, unless another window has the same.
    let id = world.handles[pane].id;
    let is_unique = world.handles.values().filter(|other| other.id == id).len() == 1;
    if pick(if is_unique { ["with its window", "alone"] } else { ["with its window"] }) == "alone" {
        perform(`let reply = nebula.request("window.focus", #{ pane_id: ${pane}.id });`);
    } else {
        perform(`let reply = ${pane}.focus();`);
    }
    check(`expect(reply.action, "the reply").to_include(#{ window_id: ${pane}.window().id, pane_id: ${pane}.id });`);

    world.tabs[world.panes[pane].tab] += #{ focus: pane, zoom: () };
    worlds::activate(world, pane)
});

operation("close a pane", #{
    rule: "A closed pane's shell ends, and its sibling takes its place and any focus that it had.",
    needs: ["pane.close"],
    weight: |world| switch world.panes.len() { 0..3 => 2, 3..5 => 7, _ => 13 },
}, |world| {
    only_if(world.panes.len() > 1);
    let pane = worlds::pick_pane(world, |place, tab| max(place.path.len(), 1) * if tab.focus == place.name { 2 } else { 1 });
    // A shell that is still starting counts as busy, hence `eventually`.
    world = closing::ending_shells(world, [pane], "closed", || perform(`let reply = eventually(|| ${pane}.close());`));
    check(`expect(reply.action, "the reply").to_include(#{ pane_id: ${pane}.id, closed: true });`);
    closing::remove_pane(world, pane)
});
