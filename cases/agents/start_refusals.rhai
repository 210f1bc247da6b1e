//! `agent.start` refuses a bad request with the code for its mistake, and then opens nothing.
import "../lib/agents" as agents;

/// Sends a valid request with these params changed, and fails unless it is refused with this code.
fn expect_refusal(nebula, what, code, changes) {
    let reply = nebula.try_request("agent.start", #{ kind: "claude", name: "second" } + changes);
    expect(reply, `the reply to ${what}`).to_include(#{ ok: false, error: #{ code: code } });
}

let nebula = agents::open_app(["agent.start"]);
let plain_pane = nebula.pane();
agents::start(nebula, "claude", "first");

expect_refusal(nebula, "a name in use", "agent_name_conflict", #{ name: "first" });
expect_refusal(nebula, "a name of 65 bytes", "invalid_params", #{ name: repeat("n", 65) });
expect_refusal(nebula, "an unknown kind", "invalid_params", #{ kind: "no-such-agent" });
expect_refusal(nebula, "a kind that cannot be started", "agent_launch_unsupported", #{ kind: "aider" });
expect_refusal(nebula, "a malformed session id", "agent_resume_unsupported", #{ resume_session_id: "a; b" });
expect_refusal(nebula, "both a pane and a folder", "invalid_params", #{ pane_id: plain_pane.id, cwd: temp_dir() });
expect_refusal(nebula, "an unknown pane", "target_not_found", #{ pane_id: plain_pane.id + 1000000 });

expect(nebula.panes().len(), "the number of panes after the refusals").to_equal(2);
