//! A hook that is not news, or that is from another session or kind of agent, leaves the state alone.
import "../lib/agents" as agents;
import "lib/hooks" as hooks;

fn expect_still(agent, state, what) {
    let unchanged = #{ task_state: state, agent: #{ kind: agent.kind, session_id: agent.session_id } };
    hooks::expect_no_effect(|| expect(agent.pane.state(), what).to_include(unchanged));
}

let nebula = agents::open_app(["agents.list"]);
let agent = agents::start_by_typing(nebula, "claude", nebula.pane());
agents::work(agent);
agents::expect_state(agent, "running", "the state at work");

agents::report(agent, "SessionStart", #{ source: "compact" });
expect_still(agent, "running", "the pane after compacting");
agents::report(agent, "Notification", #{ notification_type: "idle_prompt" });
expect_still(agent, "running", "the pane after an idle notification");
agents::finish(agent + #{ session_id: agents::new_session_id() }, "From another session.");
expect_still(agent, "running", "the pane after another session's turn");
agents::finish(agent + #{ kind: "codex" }, "From another kind.");
expect_still(agent, "running", "the pane after another kind's turn");

agents::report(agent, "Notification", #{ notification_type: "permission_prompt" });
agents::expect_state(agent, "attention", "the state after a notification about permission");
agents::finish(agent, "Done.");
agents::expect_state(agent, "finished", "the state after the turn");
agents::use_tool(agent, "Bash");
expect_still(agent, "finished", "the pane after a late report of a tool");
