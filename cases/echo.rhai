//! A command runs, and its output reaches the tail of the pane.
import "lib/shell" as shell;

let pane = shell::current_pane();
let word = unique();

// The pane also shows what was typed. The command has the word in two halves, so the whole word
// can only come from its output.
shell::print_joined(pane, word, "echo");
expect(pane.text(), "the tail").to_contain(word + "echo");

record(#{ tail_contains_marker: true });
