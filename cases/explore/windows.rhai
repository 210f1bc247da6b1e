//! Opening, focusing and closing windows.
import "lib/closing" as closing;
import "lib/world" as worlds;

operation("new window", #{
    rule: "A new window has a new id, one tab and one pane, and changes nothing else.",
    needs: ["window.create"],
    weight: |world| switch worlds::window_count(world) { 1 => 1.5, 2 => 0.3, _ => 0 },
}, |world| {
    let name = new_name("pane");
    let pane = perform(`let ${name} = nebula.new_window().pane();`);
    let namesake = world.names.get(`${pane.window().id}`)?.values()?[0];
    if namesake != () {
        check(`expect(${name}.window().id, "the id of the new window").not.to_equal(${namesake}.window().id);`);
    }
    world.tabs.push(worlds::lone_tab(pane, name));
    // How several windows are restored is left open.
    worlds::admit(world, name, pane) + #{ untouched: name, may_restart: 0 }
});

operation("focus a window", #{
    rule: "Focusing a window changes none of its tabs.",
    needs: ["window.focus"],
}, |world| {
    perform(`${worlds::pick_tab(world, |tab| 1)}.window().focus();`);
    world
});

operation("close a window", #{
    rule: "A closed window's shells end, and the other windows stay as they are.",
    needs: ["window.close"],
    weight: |world| if world.tabs.len() > 2 { 2 } else { 0.5 },
}, |world| {
    only_if(worlds::window_count(world) > 1);
    let pane = worlds::pick_tab(world, |tab| 1);
    let row = worlds::row_of(world, pane);
    let close = || perform(`let reply = eventually(|| ${pane}.window().close());`);
    world = closing::ending_shells(world, worlds::panes_in(world, row), "closed", close);
    check(`expect(reply?.action, "the reply").to_include(#{ closed: true, tabs_closed: ${row.len()} });`);

    // Some builds close a window only after they have replied.
    let app = world.app;
    let is_gone = || !app.last_snapshot().windows.some(|window| window.id == world.handles[pane].window().id);
    if !is_gone.call() {
        perform(`eventually(|| expect(nebula.windows().map(|window| window.id), "the windows").not.to_contain(${pane}.window().id), 5);`);
    }
    closing::remove_tabs(world, row)
});

operation("close the last pane", #{
    rule: "The app exits with code 0 once its last pane or tab has closed.",
    needs: ["pane.close", "tab.close"],
    weight: |world| if world.gone.is_empty() { 0 } else { 3 },
}, |world| {
    only_if(world.panes.len() == 1);
    let pane = worlds::pick_pane(world);
    let last = pick(["pane", "tab"]);
    let target = if last == "pane" { pane } else { `${pane}.tab()` };
    perform(`try { eventually(|| ${target}.close()); } catch {} // The reply may be lost.`);
    perform(`expect(nebula.wait_for_exit(5), "the exit code").to_equal(0);`);
    worlds::start()
});
