//! Makes more requests than a timeline keeps, and then fails on the reply to an earlier one.
let pane = app().pane();
for lines in 1..=250 {
    pane.read(lines);
}
let output = pane.exec(["echo", "from a program"]).stdout;
pane.text();
expect(output).to_equal("something else");
