//! What holds after every step. In the code of a check, `now` is the snapshot.
//!
//! That ids are never used again is checked where they are given out, in lib/world.rhai, and that
//! the revision never falls in lib/compare.rhai.

invariant("Tabs are numbered from 0, and each window has one active tab, which holds its focus.", |world| check(`
    for window in now.windows {
        for (tab, index) in window.tabs {
            expect(tab, "a tab").to_include(#{ index: index, active: index == window.active_tab });
        }
        expect(window.active_tab, "the index of the active tab").to_be_below(window.tabs.len());
        expect(window.focused_pane_id, "the window's focused pane").to_equal(window.tabs[window.active_tab].focused_pane_id);
    }
`));

invariant("A tab's panes are the leaves of its layout, and its focus and its zoom name one of them.", |world| check(`
    for tab in now.windows.reduce(|tabs, window| tabs + window.tabs, []) {
        let leaves = to_json(tab.layout).split("\"pane_id\":").extract(1).map(|rest| parse_int(rest.split(",")[0].split("}")[0]));
        expect(tab.panes.map(|pane| pane.id in leaves), "which panes are in the layout").to_equal(leaves.map(|id| true));
        expect(tab.panes.filter(|pane| pane.active).map(|pane| pane.id), "the active panes").to_equal([tab.focused_pane_id]);
        expect(tab.get("zoomed_pane_id"), "the zoomed pane").to_be_one_of(leaves + [()]);
    }
`));

invariant("Every pane that goes has one lifecycle entry, and no other pane has any.", |world| {
    let entries = world.snapshot.get("pane_lifecycles") ?? [];
    if entries.is_empty() && !world.keeps_lifecycles { return; }
    let seen = entries.map(|entry| `${world.names.get(`${entry.window_id}`)?.get(`${entry.pane_id}`)} ${entry.event}`);
    let doubtful = keys(world.gone).filter(|pane| `${pane} ${world.gone[pane]}` !in seen);
    if doubtful.is_empty() && entries.len() == world.gone.len() { return; }

    look(`let lifecycles = || nebula.snapshot().get("pane_lifecycles") ?? [];`);
    for pane in doubtful {
        let events = `lifecycles.call().filter(|it| it.window_id == ${pane}.window().id && it.pane_id == ${pane}.id).map(|it| it.event)`;
        check(`eventually(|| expect(${events}, "the lifecycle of ${pane}").to_equal(["${world.gone[pane]}"]), 2);`);
    }
    check(`expect(lifecycles.call().len(), "the number of lifecycle entries").to_equal(${world.gone.len()});`);
});
