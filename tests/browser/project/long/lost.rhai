//! Reads 600 lines from a pane, and compares them as if 11 had been lost on the way.
let pane = app().window().new_tab().pane();
pane.prompt("clear; seq -f 'line-%g' 1 600");
eventually(|| expect(pane.text()).to_contain("line-600"));
let all = find_all(pane.read(2000).text, `line-\d+`);
let kept = all.extract(0, 300) + all.extract(311);
expect(join(kept, "\n"), "the history").to_equal(join(all, "\n"));
