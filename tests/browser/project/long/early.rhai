//! Reads only the bottom of a pane, and lacks the last line, which waiting could bring.
let pane = app().window().new_tab().pane();
pane.prompt("clear; seq -f 'line-%g' 1 600");
eventually(|| expect(pane.text()).to_contain("line-600"));
let read = find_all(pane.text(), `line-\d+`);
expect(read, "the lines that were read, on a line of the script that is much wider than a phone").to_equal(read + ["line-601"]);
