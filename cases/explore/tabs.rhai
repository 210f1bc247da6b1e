//! Opening, renaming, moving and closing tabs.
import "lib/closing" as closing;
import "lib/world" as worlds;

operation("new tab", #{
    rule: "A new tab has one pane, becomes the active tab, and changes nothing else.",
    needs: ["tab.new"],
    // New tabs get rarer as the windows fill up.
    weight: |world| {
        let tabs_per_window = world.tabs.len() / worlds::window_count(world);
        switch tabs_per_window { 0..3 => 8, 3..5 => 4, 5..7 => 1, _ => 0 }
    },
}, |world| {
    let existing_pane = worlds::pick_tab(world);
    let new_pane = new_name("pane");
    let handle = perform(`let ${new_pane} = ${existing_pane}.window().new_tab().pane();`);
    let positions = worlds::window_tabs(world, existing_pane);
    for position in positions {
        world.tabs[position].active = false;
    }

    // The app may put the new tab anywhere in its window, so look up where it went.
    let window = world.app.last_snapshot().windows.find(|window| window.id == handle.window().id);
    let index = window.tabs.index_of(|tab| tab.panes.some(|pane| pane.id == handle.id));
    let new_position = positions[0] + min(index, positions.len());
    world.tabs.insert(new_position, worlds::lone_tab(handle, new_pane));
    worlds::register_pane(world, new_pane, handle)
});

operation("rename a tab", #{
    rule: "A rename gives that tab the trimmed name, or none if that is empty, and changes nothing else.",
    needs: ["tab.rename"],
    weight: 6,
}, |world| {
    let pane = worlds::pick_tab(world);
    let longest = "名".repeat(85) + "x"; // This is exactly 256 bytes, the limit.
    let given = pick(["first", "second", "third one", "  padded  ", "日本語 é 😀", `"quoted" \ <b>`, "", "   ", longest]);
    let shortcut = direct_request(world, pane, "tab.rename", #{ name: given });
    perform(`let reply = ${pane}.tab().rename(${to_json(given)});`, shortcut);

    let name = given;
    name.trim();
    if name == "" { name = (); }
    let name_code = if name == () { "()" } else { to_json(name) };
    check(`expect(reply.action.name, "the name in the reply").to_equal(${name_code});`);

    if name != () && name !in world.used_tab_names { world.used_tab_names.push(name); }
    world.tabs[world.panes[pane].tab].name = name;
    world.last_pane = pane;
    world
});

operation("move a tab", #{
    rule: "A move puts the tab at that index, keeps the others in order, and changes nothing in any tab.",
    needs: ["tab.move"],
    // The weight is 0 for a single tab, and grows until there are four.
    weight: |world| min(world.tabs.len() - 1, 3) * 3,
}, |world| {
    let pane = worlds::pick_tab(world);
    let positions = worlds::window_tabs(world, pane);
    let indexes = positions.map(|position, index| index);
    let from = worlds::tab_index(world, pane);
    // Prefer long moves, because a move by one place looks the same as a swap.
    let to = pick(indexes, |to| if to == from { 0.2 } else { abs(to - from) });
    let shortcut = direct_request(world, pane, "tab.move", #{ to_index: to });
    perform(`let reply = ${pane}.tab().move_to(${to});`, shortcut);
    check(`expect(reply.action.to_index, "the index in the reply").to_equal(${to});`);

    world = worlds::may_activate_any(world, pane);
    let tab = world.tabs.remove(positions[from]);
    world.tabs.insert(positions[to], tab);
    world
});

operation("close a tab", #{
    rule: "A closed tab's shells end, and the other tabs stay as they are, as does which of them is active.",
    needs: ["tab.close"],
    weight: |world| min(world.tabs.len() - 1, 3) * 2,
}, |world| {
    only_if(world.tabs.len() > 1);
    // Prefer background tabs, since the active tab must then stay active.
    let pane = worlds::pick_tab(world, |tab| if tab.active { 1 } else { 3 });
    let position = world.panes[pane].tab;
    world = closing::close_panes(world, worlds::panes_in(world, [position]), `${pane}.tab().close()`);
    check(`expect(reply.action.closed, "the closed flag in the reply").to_be_true();`);

    if world.tabs[position].active { world = worlds::may_activate_any(world, pane); }
    closing::remove_tabs(world, [position])
});

/// A shortcut for `perform`: a closure that sends a request for the pane's tab by its index.
/// Going through `pane.tab()` takes two more requests, which slows a search down noticeably.
fn direct_request(world, pane, method, params) {
    let app = world.app;
    params.window_id = worlds::tab_of(world, pane).window;
    params.tab_index = worlds::tab_index(world, pane);
    || app.request(method, params)
}
