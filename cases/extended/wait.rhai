//! `pane.wait` with `after_seq` counts only a change of state that comes later.
import "../lib/shell" as shell;
import "lib/programs" as programs;

requires("pane.wait");
requires("pane.wait.after_seq");
let pane = shell::own_pane();
programs::require_integration(pane);

// The pane is already settled. That ends a plain wait, but a wait with `after_seq` must time out.
pane.wait("settled");
let idle_seq = pane.state().state_change_seq;
expect_error("timeout", || pane.request("pane.wait", #{ state: "settled", after_seq: idle_seq, timeout_ms: 50 }));

let program = pane.puppet();
let running = pane.state_in(pane.wait("running", idle_seq));
expect(running.task_state, "the state while a program runs").to_equal("running");

program.quit(0);
// Some builds notice a change only when they are asked for a snapshot, so ask before waiting.
eventually(|| expect(pane.state().task_state, "the state after the program").not.to_equal("running"));
let settled = pane.state_in(pane.wait("settled", running.state_change_seq));
expect(settled.task_state, "the state after the program").to_equal("idle");
expect(settled.state_change_seq, "the sequence number").to_be_above(running.state_change_seq);

record(#{ old_state_ignored: true, change_seen: true });
