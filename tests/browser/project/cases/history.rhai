//! Waits for text that never comes, in a pane that has colours. Each try makes two requests.
let pane = app().pane().split("top_bottom");
defer(|| pane.procs());

pane.prompt(`clear; printf '%s\n\e[1;31mred\e[0m \e[48;2;1;2;200m中\e[0m\n' "$(seq -s ' ' 1 900)"`);
eventually(|| expect(pane.text()).to_contain("899 900"));
print("the numbers are there");
eventually(|| expect([pane.state().id, pane.text()][1]).to_contain("never"), 1.5);
