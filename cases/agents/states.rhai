//! Each hook puts the agent's pane in the state that belongs to it.
import "../lib/agents" as agents;

each("kind", agents::KINDS, |kind| {
    let nebula = agents::open_app(["agents.list"]);
    let agent = agents::start_by_typing(nebula, kind, nebula.pane());
    let shown = agents::expect_state(agent, "idle", "the state of a new session");
    expect(shown.agent, "the pane's agent").to_include(#{ kind: kind, hook_seen: true });

    agents::work(agent);
    agents::expect_state(agent, "running", "the state at work");
    agents::ask_permission(agent, "Bash");
    agents::expect_state(agent, "attention", "the state after asking for permission");
    agents::use_tool(agent, "Bash");
    agents::expect_state(agent, "running", "the state after using a tool");
    agents::ask_question(agent, "Which file?");
    agents::expect_state(agent, "attention", "the state after a question");
    agents::use_tool(agent, "Read");
    agents::expect_state(agent, "running", "the state after the answer");
    agents::finish(agent, "Done.");
    agents::expect_state(agent, "finished", "the state after the turn");

    agents::work(agent);
    agents::expect_state(agent, "running", "the state in a second turn");
    agents::give_up(agent);
    agents::expect_state(agent, "idle", "the state after giving up");
});
