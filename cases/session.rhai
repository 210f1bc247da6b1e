//! Tabs are autosaved, and come back alive after a forced kill and a cold start.
import "lib/shell" as shell;

app().expect_launched();

let label = "kept-" + unique();
app().pane().tab().rename(label);
app().window().new_tab();

eventually(|| {
    let saved = read_json(app().config_dir + "/session.json");
    expect(saved.tabs.len(), "the number of saved tabs").to_equal(2);
    expect(saved.tabs.map(|tab| tab.get("custom_name")), "the saved names").to_contain(label);
    expect(saved.clean_exit, "the autosave's clean_exit").to_be_false();
});

app().restart();

let tabs = eventually(|| {
    let tabs = app().window().tabs();
    expect(tabs.len(), "the number of restored tabs").to_equal(2);
    expect(tabs.map(|tab| tab.state().label), "the restored labels").to_contain(label);
    tabs
});
for tab in tabs {
    expect(tab.panes(), "the panes of a restored tab").not.to_be_empty();
    for pane in tab.panes() {
        shell::expect_live(pane);
    }
}
eventually(|| tabs[1].close());

record(#{
    autosave_converged: true,
    unclean_exit_restored: true,
    restored_tab_count: tabs.len(),
    restored_custom_label: true,
    restored_panes_live: true,
    restart_ms: app().startup_ms,
});
