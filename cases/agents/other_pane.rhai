//! A hook counts only if it comes from a process in the pane that it names.
import "../lib/agents" as agents;
import "../lib/shell" as shell;
import "lib/hooks" as hooks;

let nebula = agents::open_app(["agents.list"]);
let own_pane = nebula.pane();
let other_pane = own_pane.split("left_right");
shell::ready(other_pane);
let sender = agents::start_by_typing(nebula, "claude", own_pane);

// Only the sender's process is wrong here: the pane has no agent yet, and the session is a new one.
agents::report(sender + #{ pane: other_pane, session_id: agents::new_session_id() }, "SessionStart");
hooks::expect_no_effect(|| expect(agents::shown_in(other_pane), "the agent in a shell's pane").to_equal(()));

let neighbour = agents::start_by_typing(nebula, "claude", other_pane);
agents::work(sender + #{ pane: other_pane, session_id: neighbour.session_id });
hooks::expect_no_effect(|| {
    expect(other_pane.state().task_state, "the neighbour's state after the hook").to_equal("idle");
    expect(own_pane.state().task_state, "the sender's state after the hook").to_equal("idle");
});

agents::work(neighbour);
agents::expect_state(neighbour, "running", "the neighbour's state after its own hook");
