//! What must hold after every step. In the code of a check, `now` is the snapshot.
//!
//! Two more rules are checked elsewhere: lib/world.rhai checks that no id is used twice, and
//! lib/compare.rhai checks that the revision never falls.

invariant("Tabs are numbered from 0, and each window has one active tab, which holds its focus.", |world| check(`
    expect(now.windows, "the windows").not.to_be_empty();
    for window in now.windows {
        for (tab, index) in window.tabs {
            expect(tab, "a tab").to_include(#{ index: index, active: index == window.active_tab });
        }
        expect(window.active_tab, "the index of the active tab").to_be_below(window.tabs.len());
        let active_tab = window.tabs[window.active_tab];
        expect(window.focused_pane_id, "the window's focused pane").to_equal(active_tab.focused_pane_id);
    }
`));

invariant("A tab's panes are the leaves of its layout, and its focus and its zoom name one of them.", |world| check(`
    for window in now.windows {
        for tab in window.tabs {
            // Only the leaves of a layout have a pane_id.
            let id_fields = find_all(to_json(tab.layout), "\"pane_id\":\\d+");
            let leaf_ids = id_fields.map(|field| parse_int(field.split(":")[1]));
            expect(leaf_ids.len(), "the number of panes in the layout").to_equal(tab.panes.len());
            for pane in tab.panes {
                expect(leaf_ids, "the panes in the layout").to_contain(pane.id);
            }
            let active_ids = tab.panes.filter(|pane| pane.active).map(|pane| pane.id);
            expect(active_ids, "the active panes").to_equal([tab.focused_pane_id]);
            expect(tab.get("zoomed_pane_id"), "the zoomed pane").to_be_one_of(leaf_ids + [()]);
        }
    }
`));

invariant("Every pane that goes has one lifecycle entry, and no other pane has any.", |world| {
    let entries = world.snapshot.get("pane_lifecycles") ?? [];
    if entries.is_empty() && !world.keeps_lifecycles { return; }
    let unconfirmed = panes_without_entry(world, entries);
    if unconfirmed.is_empty() && entries.len() == world.gone.len() { return; }

    // An entry may come a little after the reply, so ask the app again before failing.
    look(`let lifecycles = || nebula.snapshot().get("pane_lifecycles") ?? [];`);
    for pane in unconfirmed {
        check(`
            eventually(|| {
                let entries = lifecycles.call();
                entries.retain(|entry| entry.window_id == ${pane}.window().id && entry.pane_id == ${pane}.id);
                expect(entries.map(|entry| entry.event), "the lifecycle of ${pane}").to_equal(["${world.gone[pane]}"]);
            }, 2);
        `);
    }
    check(`expect(lifecycles.call().len(), "the number of lifecycle entries").to_equal(${world.gone.len()});`);
});

/// The panes that have gone, but have no lifecycle entry with the right event.
fn panes_without_entry(world, entries) {
    let expected_events = world.gone;
    for entry in entries {
        let pane = world.panes_by_id.get(`${entry.window_id}`)?.get(`${entry.pane_id}`);
        if pane != () && expected_events.get(pane) == entry.event { expected_events.remove(pane); }
    }
    expected_events.keys()
}
