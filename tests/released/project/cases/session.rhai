//! Tabs are autosaved, and come back alive after a forced kill and a cold start.
import "lib/shell" as shell;

app().expect_launched();

let label = "kept-" + unique();
let window = app().window();
window.tabs()[0].rename(label);
window.new_tab();

eventually(|| {
    let saved = read_json(app().config_dir + "/session.json");
    expect(saved.tabs.len(), "the number of saved tabs").to_equal(2);
    expect(saved.tabs.map(|tab| tab.get("custom_name")), "the saved names").to_contain(label);
    expect(saved.clean_exit, "the autosave's clean_exit").to_be_false();
});

app().restart();

window = app().window();
eventually(|| {
    let labels = window.state().tabs.map(|tab| tab.label);
    expect(labels.len(), "the number of restored tabs").to_equal(2);
    expect(labels, "the restored labels").to_contain(label);
});

// Later cases get a new tab, so that a dead restored pane fails this one alone.
let tabs = window.tabs();
defer(|| for tab in tabs { shell::discard(tab); });
defer(|| window.new_tab());

for tab in tabs {
    let panes = tab.panes();
    expect(panes, "the panes of a restored tab").not.to_be_empty();
    for pane in panes {
        shell::expect_live(pane);
    }
}

record(#{
    autosave_converged: true,
    unclean_exit_restored: true,
    restored_tab_count: tabs.len(),
    restored_custom_label: true,
    restored_panes_live: true,
    restart_ms: app().startup_ms,
});
