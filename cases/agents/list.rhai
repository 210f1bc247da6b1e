//! `agents.list` has each running agent with its state, whether the app or the user started it.
import "../lib/agents" as agents;

fn listed(nebula) {
    nebula.request("agents.list").agents
}

fn entry_for(nebula, agent) {
    listed(nebula).find(|entry| entry.pane_id == agent.pane.id) ?? #{}
}

let nebula = agents::open_app(["agents.list", "agent.start"]);
expect(listed(nebula), "the list before any agent runs").to_be_empty();

let typed = agents::start_by_typing(nebula, "codex", nebula.pane());
let managed = agents::start(nebula, "claude", "helper");
agents::work(managed);
agents::expect_state(managed, "running", "the state at work");

let typed_entry = entry_for(nebula, typed);
expect(typed_entry, "the entry of the user's agent").to_include(#{
    task_state: "idle",
    agent: #{ kind: "codex", session_id: typed.session_id },
});
expect(typed_entry.agent.get("name"), "the name of the user's agent").to_equal(());
expect(entry_for(nebula, managed), "the entry of the app's agent").to_include(#{
    task_state: "running",
    agent: #{ kind: "claude", session_id: managed.session_id, name: "helper", agent_id: managed.id },
});

agents::end(typed);
eventually(|| expect(listed(nebula).map(|entry| entry.pane_id), "the panes left in the list").to_equal([managed.pane.id]));
