//! Keys edit and submit a line, and Control+C interrupts a program.
import "../lib/shell" as shell;
import "lib/programs" as programs;

let pane = shell::own_pane();
let word = unique();

pane.type_text(shell::joining(shell::dialect(pane), word, "keys") + "xyz");
eventually(|| expect(pane.text(), "the typed line").to_contain("xyz"));
pane.press("backspace", 3);
pane.press("enter");
eventually(|| expect(pane.text(), "the edited line's output").to_match(word + "keys\\s+\\S"));

programs::occupy(pane);
programs::interrupt(pane);

// A plain letter is text, which is for pane.prompt.
expect_error("invalid_params", || pane.press("a"));

record(#{ line_edited: true, program_interrupted: true });
