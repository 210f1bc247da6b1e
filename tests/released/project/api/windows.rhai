import "../cases/lib/shell" as shell;

let first = app().window();
let window = app().new_window();
expect(window.state().id).to_equal(window.id);
expect(window.focus()).to_contain("snapshot");
expect(window.pane().window().id).to_equal(window.id);

let tab = window.new_tab();
let elsewhere = window.new_tab(#{ cwd: real_path("lib") });
expect(window.tabs()).to_have_length(3);
expect(tab.rename("named")).to_contain("action");
tab.move_to(0);
expect([tab.state().label, window.tabs()[0].state().label]).to_equal(["named", "named"]);
expect(tab.panes().map(|pane| pane.id)).to_equal([tab.pane().id]);

eventually(|| elsewhere.close());
shell::close(window);
first.focus();
expect(app().windows()).to_have_length(1);
