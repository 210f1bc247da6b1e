//! A command runs, and its output reaches the tail of the pane.
import "lib/shell" as shell;

let pane = shell::current_pane();
let word = unique();

// Typed in two halves, so that the echo of the command cannot pass for its output.
shell::print_joined(pane, word, "echo");
expect(pane.text(), "the tail").to_contain(word + "echo");

record(#{ tail_contains_marker: true });
