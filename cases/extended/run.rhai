//! `pane.run` types a command into the pane's shell, and reports how it ended.
import "../lib/shell" as shell;
import "lib/programs" as programs;

let pane = shell::own_pane();
programs::require_integration(pane);
let word = unique();

let success = pane.run(shell::joining(shell::dialect(pane), word, "ran"));
expect(success, "a successful command's outcome").to_include(#{ state: "finished", exit_code: 0 });
eventually(|| expect(pane.text(), "the pane's text").to_contain(word + "ran"));

let failure = pane.run(programs::exit_with(3));
expect(failure, "a failed command's outcome").to_include(#{ state: "failed", exit_code: 3 });
expect(pane.state().last_run, "the pane's last run").to_include(#{ run_id: failure.run_id, exit_code: 3 });

record(#{ exit_codes_reported: true });
