//! `pane.wait` with `after_seq` counts only a change of state that comes later.
import "../lib/shell" as shell;
import "lib/programs" as programs;

requires("pane.wait");
requires("pane.wait.after_seq");
let pane = shell::own_pane();
programs::require_integration(pane);

// A state that already holds will do without `after_seq`, and not with it.
pane.wait("settled");
let idle = pane.state().state_change_seq;
expect_error("timeout", || pane.request("pane.wait", #{ state: "settled", after_seq: idle, timeout_ms: 50 }));

programs::occupy(pane);
let running = pane.state_in(pane.wait("running", idle));
expect(running.task_state, "the state while a program runs").to_equal("running");

programs::interrupt(pane);
// Some builds publish nothing while idle, and a wait sees only what is published.
eventually(|| expect(pane.state().task_state, "the state after it").not.to_equal("running"));
let settled = pane.state_in(pane.wait("settled", running.state_change_seq));
expect(settled.task_state, "the state after it").to_equal("idle");
expect(settled.state_change_seq, "the sequence number").to_be_above(running.state_change_seq);

record(#{ old_state_ignored: true, change_seen: true });
