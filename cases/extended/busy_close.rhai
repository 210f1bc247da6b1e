//! While a program runs in a pane, neither the pane nor its tab will close; afterwards they do.
import "../lib/shell" as shell;
import "lib/programs" as programs;

let pane = shell::own_pane();
programs::start_sleeping(pane);
defer(|| if pane.is_open() { pane.press("control+c"); });

let refusal = expect_error("confirmation_required", || pane.close());
expect(refusal.details, "the refusal's details").to_include(#{ target: "pane", pane_id: pane.id });
expect_error("confirmation_required", || pane.tab().close());

programs::interrupt(pane);
shell::close(pane);
eventually(|| expect(pane.is_open(), "whether the idle pane is still open").to_be_false());

record(#{ busy_pane_refused: true, busy_tab_refused: true, idle_pane_closed: true });
