//! Splitting, resizing, zooming, focusing and closing panes.
import "lib/closing" as closing;
import "lib/layout" as layouts;
import "lib/world" as worlds;

operation("split", #{
    rule: "A split puts the new pane second, at half, focuses it, unzooms, and changes nothing else.",
    needs: ["pane.split"],
    // Splits get rarer as panes add up, so that operations keep meeting on the same few panes.
    weight: |world| switch world.panes.len() { 0..4 => 20, 4..7 => 10, 7..10 => 4, _ => 0 },
}, |world| {
    let source = worlds::pick_pane(world);
    let direction = pick(["left_right", "top_bottom"]);
    let new_pane = new_name("pane");
    let handle = perform(`let ${new_pane} = ${source}.split("${direction}");`);
    world = worlds::register_pane(world, new_pane, handle);
    predict_split(world, source, new_pane, direction)
});

operation("split the focused pane", #{
    rule: "A split that names no pane splits the focused one.",
    needs: ["pane.split"],
    weight: |world| if world.panes.len() < 10 { 2 } else { 0 },
}, |world| {
    let source = worlds::pick_pane(world, |place, tab| if tab.active && tab.focus == place.name { 1 } else { 0 });
    let direction = pick(["left_right", "top_bottom"]);
    let new_pane = new_name("pane");
    let params = `#{ window_id: ${source}.window().id, direction: "${direction}" }`;
    perform(`let reply = nebula.request("pane.split", ${params});`);
    check(`expect(reply.action.source_pane_id, "the pane that was split").to_equal(${source}.id);`);

    let is_new_pane = "|pane| pane.window().id == reply.action.window_id && pane.id == reply.action.pane_id";
    let handle = look(`let ${new_pane} = nebula.panes().find(${is_new_pane});`);
    check(`expect(${new_pane}, "the new pane").not.to_equal(());`);
    world = worlds::register_pane(world, new_pane, handle);
    predict_split(world, source, new_pane, direction)
});

fn predict_split(world, source, new_pane, direction) {
    let place = world.panes[source];
    let split = #{ direction: direction, ratio: 0.5, first: source, second: new_pane };
    let layout = layouts::replace_at(world.tabs[place.tab].layout, place.path, split);
    world.tabs[place.tab] += #{ layout: layout, focus: new_pane, zoom: () };
    world = worlds::may_activate(world, source);
    world.last_pane = new_pane;
    world
}

operation("resize", #{
    rule: "A resize sets the pane's own share of its nearest split, and changes nothing else.",
    needs: ["pane.resize"],
    weight: 10,
}, |world| {
    // Prefer deeply nested panes and background tabs. A pane that is alone has a depth of 0.
    let pane = worlds::pick_pane(world, |place, tab| {
        let depth = place.path.len();
        if tab.active { depth } else { depth * 2 }
    });
    let share = pick([0.3, 0.7, 0.375, 0.625, 0.333, 0.25, 0.8, 0.5, 0.05, 0.95]);
    perform(`let reply = ${pane}.resize(${share});`);
    check(`expect(reply.action.ratio, "the ratio in the reply").to_be_close_to(${share}, 0.001);`);

    let place = world.panes[pane];
    let layout = world.tabs[place.tab].layout;
    let split_path = place.path;
    let side = split_path.pop();
    let split = layouts::at(layout, split_path);
    // A split's ratio is always the share of its first side.
    split.ratio = layouts::rounded(if side == "first" { share } else { 1.0 - share });
    world.tabs[place.tab].layout = layouts::replace_at(layout, split_path, split);
    worlds::may_activate(world, pane)
});

operation("zoom", #{
    rule: "A zoom sets and never toggles, focuses the pane, activates its tab, and changes nothing else.",
    needs: ["pane.zoom"],
    weight: 10,
}, |world| {
    // Prefer tabs that are already zoomed. A pane that is alone can only be unzoomed.
    let pane = worlds::pick_pane(world, |place, tab| if tab.zoom != () { 2 } else if place.is_alone { 0.05 } else { 1 });
    let choices = if world.panes[pane].is_alone { [false] } else { [true, false] };
    // Unzooming a tab that is not zoomed changes little, so mostly zoom such a tab.
    let is_zoomed = worlds::tab_of(world, pane).zoom != ();
    let zoomed = pick(choices, |zoomed| if zoomed && !is_zoomed { 6 } else { 1 });
    perform(`let reply = ${pane}.zoom(${zoomed});`);
    check(`expect(reply.action, "the reply").to_include(#{ pane_id: ${pane}.id, zoomed: ${zoomed} });`);

    world.tabs[world.panes[pane].tab] += #{ focus: pane, zoom: if zoomed { pane } else { () } };
    worlds::activate(world, pane)
});

operation("focus a pane", #{
    rule: "Focusing a pane activates its tab, unzooms it, and changes nothing else.",
    needs: ["window.focus"],
    weight: 7,
}, |world| {
    // Prefer panes in background tabs, and then panes that do not have the focus yet.
    let pane = worlds::pick_pane(world, |place, tab| if !tab.active { 3 } else if tab.focus != place.name { 2 } else { 1 });
    // The request may leave the window out, unless a pane of another window has the same id.
    let id = world.handles[pane].id;
    let is_id_unique = world.handles.values().filter(|handle| handle.id == id).len() == 1;
    let forms = if is_id_unique { ["with window_id", "without window_id"] } else { ["with window_id"] };
    if pick(forms) == "with window_id" {
        perform(`let reply = ${pane}.focus();`);
    } else {
        perform(`let reply = nebula.request("window.focus", #{ pane_id: ${pane}.id });`);
    }
    check(`expect(reply.action, "the reply").to_include(#{ window_id: ${pane}.window().id, pane_id: ${pane}.id });`);

    world.tabs[world.panes[pane].tab] += #{ focus: pane, zoom: () };
    worlds::activate(world, pane)
});

operation("close a pane", #{
    rule: "A closed pane's shell ends, and its sibling takes its place and any focus that it had.",
    needs: ["pane.close"],
    // Closes get likelier as panes add up.
    weight: |world| switch world.panes.len() { 0..3 => 2, 3..5 => 7, _ => 13 },
}, |world| {
    only_if(world.panes.len() > 1);
    // Prefer deeply nested panes, and focused ones, since the focus then has to move.
    let pane = worlds::pick_pane(world, |place, tab| {
        let depth = max(place.path.len(), 1);
        if tab.focus == place.name { depth * 2 } else { depth }
    });
    world = closing::close_panes(world, [pane], `${pane}.close()`);
    check(`expect(reply.action, "the reply").to_include(#{ pane_id: ${pane}.id, closed: true });`);
    closing::remove_pane(world, pane)
});
