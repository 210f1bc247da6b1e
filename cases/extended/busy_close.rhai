//! While a program runs in a pane, neither the pane nor its tab will close; afterwards they do.
import "../lib/shell" as shell;
let pane = shell::own_pane();
let program = pane.puppet();
// The app may keep its list of processes for a moment, so wait until it has seen the puppet.
eventually(|| expect(pane.procs().processes.map(|process| process.pid), "the pane's processes").to_contain(program.pid));

let refusal = expect_error("confirmation_required", || pane.close());
expect(refusal.details, "the refusal's details").to_include(#{ target: "pane", pane_id: pane.id });
expect_error("confirmation_required", || pane.tab().close());

program.quit(0);
shell::close(pane);
eventually(|| expect(pane.is_open(), "whether the idle pane is still open").to_be_false());

record(#{ busy_pane_refused: true, busy_tab_refused: true, idle_pane_closed: true });
