//! Opening, renaming, moving and closing tabs.
import "lib/closing" as closing;
import "lib/world" as worlds;

operation("new tab", #{
    rule: "A new tab has one pane, becomes the active tab, and changes nothing else.",
    needs: ["tab.new"],
    weight: |world| switch world.tabs.len() / worlds::window_count(world) { 0..3 => 8, 3..5 => 4, 5..7 => 1, _ => 0 },
}, |world| {
    let beside = worlds::pick_tab(world, |tab| 1);
    let name = new_name("pane");
    let pane = perform(`let ${name} = ${beside}.window().new_tab().pane();`);
    let row = worlds::row_of(world, beside);
    for at in row {
        world.tabs[at].active = false;
    }

    // Where it goes is up to the app.
    let window = world.app.last_snapshot().windows.find(|window| window.id == pane.window().id);
    let index = window.tabs.index_of(|tab| tab.panes.some(|it| it.id == pane.id));
    world.tabs.insert(row[0] + min(index, row.len()), worlds::lone_tab(pane, name));
    worlds::admit(world, name, pane)
});

operation("rename a tab", #{
    rule: "A rename gives that tab the trimmed name, or none if that is empty, and changes nothing else.",
    needs: ["tab.rename"],
    weight: 6,
}, |world| {
    let pane = worlds::pick_tab(world, |tab| 1);
    let longest = "名".repeat(85) + "x"; // 256 bytes
    let names = ["first", "second", "third one", "  padded  ", "日本語 é 😀", `"quoted" \ <b>`, "", "   ", longest];
    let name = pick(names);
    let trimmed = name;
    trimmed.trim();
    let custom = if trimmed != "" { trimmed };
    let request = quick_request(world, pane, "tab.rename", #{ name: name });
    perform(`let reply = ${pane}.tab().rename(${to_json(name)});`, request);
    check(`expect(reply.action.name, "the name in the reply").to_equal(${if custom == () { "()" } else { to_json(custom) }});`);

    if custom != () && custom !in world.tab_names { world.tab_names.push(custom); }
    world.tabs[world.panes[pane].tab].name = custom;
    world + #{ touched: pane }
});

operation("move a tab", #{
    rule: "A move puts the tab at that index, keeps the others in order, and changes nothing in any tab.",
    needs: ["tab.move"],
    weight: |world| min(world.tabs.len() - 1, 3) * 3,
}, |world| {
    let pane = worlds::pick_tab(world, |tab| 1);
    let row = worlds::row_of(world, pane);
    let from = worlds::tab_index(world, pane);
    let to = pick(row.map(|at, index| index), |to| if to == from { 0.2 } else { abs(to - from) });
    perform(`let reply = ${pane}.tab().move_to(${to});`, quick_request(world, pane, "tab.move", #{ to_index: to }));
    check(`expect(reply.action.to_index, "the index in the reply").to_equal(${to});`);

    world = worlds::may_activate_any(world, pane);
    let tab = world.tabs.remove(row[from]);
    world.tabs.insert(row[to], tab);
    world
});

operation("close a tab", #{
    rule: "A closed tab's shells end, and the other tabs stay as they are, as does which of them is active.",
    needs: ["tab.close"],
    weight: |world| min(world.tabs.len() - 1, 3) * 2,
}, |world| {
    only_if(world.tabs.len() > 1);
    let pane = worlds::pick_tab(world, |tab| if tab.active { 1 } else { 3 });
    let at = world.panes[pane].tab;
    let request = quick_request(world, pane, "tab.close", #{});
    let close = || perform(`let reply = eventually(|| ${pane}.tab().close());`, || eventually(request));
    world = closing::ending_shells(world, worlds::panes_in(world, [at]), "closed", close);
    check(`expect(reply.action.closed, "closed, in the reply,").to_be_true();`);

    if world.tabs[at].active { world = worlds::may_activate_any(world, pane); }
    closing::remove_tabs(world, [at])
});

/// A tab's handle spends two snapshots on finding its index, which the model already knows.
fn quick_request(world, pane, method, params) {
    let app = world.app;
    params += #{ window_id: worlds::tab_of(world, pane).window, tab_index: worlds::tab_index(world, pane) };
    || app.request(method, params)
}
