//! Opening, focusing and closing windows.
import "lib/closing" as closing;
import "lib/world" as worlds;

operation("new window", #{
    rule: "A new window has a new id, one tab and one pane, and changes nothing else.",
    needs: ["window.create"],
    // A second window is fairly rare, a third is rarer, and there is never a fourth.
    weight: |world| switch worlds::window_count(world) { 1 => 1.5, 2 => 0.3, _ => 0 },
}, |world| {
    let pane = new_name("pane");
    let handle = perform(`let ${pane} = nebula.new_window().pane();`);

    // If the model knows panes under this window id, an earlier window had the same id.
    let earlier_panes = world.panes_by_id.get(`${handle.window().id}`);
    if earlier_panes != () {
        let earlier_pane = earlier_panes.values()[0];
        check(`expect(${pane}.window().id, "the id of the new window").not.to_equal(${earlier_pane}.window().id);`);
    }
    world.tabs.push(worlds::lone_tab(handle, pane));
    world.pane_filling_new_window = pane;
    // It is not known how Nebula restores several windows, so this app is not restarted again.
    world.restarts_left = 0;
    worlds::register_pane(world, pane, handle)
});

operation("focus a window", #{
    rule: "Focusing a window changes none of its tabs.",
    needs: ["window.focus"],
}, |world| {
    let pane = worlds::pick_tab(world);
    perform(`${pane}.window().focus();`);
    world
});

operation("close a window", #{
    rule: "A closed window's shells end, and the other windows stay as they are.",
    needs: ["window.close"],
    // It is likelier once there is more to close than a single tab in each of two windows.
    weight: |world| if world.tabs.len() > 2 { 2 } else { 0.5 },
}, |world| {
    only_if(worlds::window_count(world) > 1);
    let pane = worlds::pick_tab(world);
    let positions = worlds::window_tabs(world, pane);
    // `close` gives () if the reply is lost. The empty map lets the check below report that.
    world = closing::close_panes(world, worlds::panes_in(world, positions), `${pane}.window().close() ?? #{}`);
    check(`expect(reply.get("action"), "the reply").to_include(#{ closed: true, tabs_closed: ${positions.len()} });`);

    // Some builds close a window only after they have replied.
    let listed_ids = world.app.last_snapshot().windows.map(|window| window.id);
    if world.handles[pane].window().id in listed_ids {
        let open_ids = "nebula.windows().map(|window| window.id)";
        perform(`eventually(|| expect(${open_ids}, "the windows").not.to_contain(${pane}.window().id), 5);`);
    }
    closing::remove_tabs(world, positions)
});

operation("close the last pane", #{
    rule: "The app exits with code 0 once its last pane or tab has closed.",
    needs: ["pane.close", "tab.close"],
    // Every walk starts with one pane, so wait until another pane has come and gone.
    weight: |world| if world.gone.is_empty() { 0 } else { 3 },
}, |world| {
    only_if(world.panes.len() == 1);
    let pane = worlds::pick_pane(world);
    let target = if pick(["pane", "tab"]) == "pane" { pane } else { `${pane}.tab()` };
    perform(`try { eventually(|| ${target}.close()); } catch {} // The app may exit before it replies.`);
    perform(`expect(nebula.wait_for_exit(5), "the exit code").to_equal(0);`);
    // The walk goes on with a new app.
    worlds::start()
});
