//! `agent.wait` returns once the agent is in a state, and with `after_seq` only for a later change.
import "../lib/agents" as agents;

/// The params of a wait for this agent.
fn waiting_for(agent, state) {
    #{ agent: agent.id, generation: agent.generation, state: state, timeout_ms: 10000 }
}

/// Fails unless a wait of 50 ms times out, and returns the details of that error.
fn expect_timeout(nebula, what, params) {
    let reply = nebula.try_request("agent.wait", params + #{ timeout_ms: 50 });
    expect(reply, what).to_include(#{ ok: false, error: #{ code: "timeout" } });
    reply.error.details
}

let nebula = agents::open_app(["agent.start", "agent.wait", "agent.prompt"]);
let helper = agents::start(nebula, "claude", "helper");

let idle = helper.pane.state_in(nebula.request("agent.wait", waiting_for(helper, "idle")).snapshot);
let after_idle = #{ after_seq: idle.state_change_seq };
let details = expect_timeout(nebula, "a wait for a later idle state", waiting_for(helper, "idle") + after_idle);
expect(details, "the details of the time-out").to_include(#{
    agent_id: helper.id,
    observed_state: "idle",
    observed_state_change_seq: idle.state_change_seq,
});

nebula.request("agent.prompt", #{ agent: "helper", text: "Go" });
let running = nebula.request("agent.wait", waiting_for(helper, "running") + after_idle);
expect(helper.pane.state_in(running.snapshot).task_state, "the state after a prompt").to_equal("running");

// Every state but `running` counts as settled.
agents::next_prompt(helper);
agents::work(helper);
expect_timeout(nebula, "a wait for a working agent to settle", waiting_for(helper, "settled"));
agents::ask_permission(helper, "Bash");
let settled = nebula.request("agent.wait", waiting_for(helper, "settled"));
expect(helper.pane.state_in(settled.snapshot).task_state, "the settled state").to_equal("attention");

agents::finish(helper, "Done.");
let finished = nebula.request("agent.wait", waiting_for(helper, "finished"));
expect(helper.pane.state_in(finished.snapshot).task_state, "the last state").to_equal("finished");
