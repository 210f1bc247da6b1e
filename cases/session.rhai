//! Tabs are autosaved, and come back alive after a forced kill and a cold start.
import "lib/shell" as shell;

app().expect_launched();

let label = "kept-" + unique();
let window = shell::current_pane().window();
window.tabs()[0].rename(label);
window.new_tab();

eventually(|| {
    let saved = read_json(app().config_dir + "/session.json");
    expect(saved.tabs.len(), "the number of saved tabs").to_equal(2);
    expect(saved.tabs.map(|tab| tab.get("custom_name")), "the saved names").to_contain(label);
    expect(saved.clean_exit, "the autosave's clean_exit").to_be_false();
});

app().restart();

window = shell::current_pane().window();
let tabs = eventually(|| {
    let tabs = window.state().tabs;
    expect(tabs.len(), "the number of restored tabs").to_equal(2);
    expect(tabs.map(|tab| tab.label), "the restored labels").to_contain(label);
    tabs
});
for tab in tabs {
    expect(tab.panes, "the panes of a restored tab").not.to_be_empty();
}

// Later cases need a single pane, so close the first one when this case ends.
let panes = app().panes();
let first_pane = panes[0];
let second_pane = panes[1];
defer(|| shell::discard(first_pane));
try {
    shell::expect_live(panes);
} catch {
    // The second pane may be dead. Replace it, so that later cases do not fail as well.
    window.new_tab();
    shell::discard(second_pane);
    throw;
}

record(#{
    autosave_converged: true,
    unclean_exit_restored: true,
    restored_tab_count: tabs.len(),
    restored_custom_label: true,
    restored_panes_live: true,
    restart_ms: app().startup_ms,
});
