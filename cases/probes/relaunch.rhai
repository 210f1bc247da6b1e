//! A graceful quit saves the tabs at once, and the next launch restores them unless told not to.
import "../lib/shell" as shell;

each("restore_session", ["on", "off"], |restore| {
    let nebula = start_app(#{ settings: #{ restore_session: restore } });
    let label = "kept-" + unique();
    nebula.window().new_tab().rename(label);
    shell::ready(nebula.panes());

    nebula.quit();
    let saved = read_json(nebula.config_dir + "/session.json");
    expect(saved.clean_exit, "the saved clean_exit").to_be_true();
    expect(saved.tabs.map(|tab| tab.get("custom_name")), "the saved names").to_contain(label);

    nebula.start();
    let labels = nebula.window().state().tabs.map(|tab| tab.label);
    if restore == "on" {
        expect(labels, "the restored labels").to_contain(label);
        expect(labels.len(), "the number of restored tabs").to_equal(2);
    } else {
        expect(labels, "the labels of a fresh start").not.to_contain(label);
    }
    shell::expect_live(nebula.panes());
});
