//! Keys edit and submit a line, and Control+C reaches a running program.
import "../lib/shell" as shell;
import "lib/programs" as programs;

let pane = shell::own_pane();
let word = unique();

// Type a command with three stray letters at its end, erase those, and run it.
pane.type_text(shell::joining(shell::dialect(pane), word, "keys") + "xyz");
eventually(|| expect(pane.text(), "the typed line").to_contain("xyz"));
pane.press("backspace", 3);
pane.press("enter");
// The output must be the word alone, with the next prompt after it.
eventually(|| expect(pane.text(), "the edited line's output").to_match(word + "keys\\s+\\S"));

programs::interrupt(pane, pane.puppet());

// pane.send_key refuses a plain letter, because text is sent with pane.prompt.
expect_error("invalid_params", || pane.press("a"));

record(#{ line_edited: true, program_interrupted: true });
