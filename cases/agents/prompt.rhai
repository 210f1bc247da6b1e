//! `agent.prompt` types a line to the agent that it names, and submits it unless told not to.
import "../lib/agents" as agents;

let nebula = agents::open_app(["agent.start", "agent.prompt"]);
let helper = agents::start(nebula, "claude", "helper");
// This one has the focus, so a prompt that goes to the focused pane is noticed.
let bystander = agents::start(nebula, "codex", "bystander");

let reply = nebula.request("agent.prompt", #{ agent: "helper", text: "Fix the 测试" });
expect(reply.action.agent.agent_id, "the agent in the reply").to_equal(helper.id);
expect(agents::next_prompt(helper), "the prompt").to_equal("Fix the 测试");
// Until the agent's next hook, the app can only assume that it works.
expect(helper.pane.state(), "the pane after a prompt").to_include(#{
    task_state: "running",
    agent: #{ state_source: "process", hook_seen: true },
});
agents::work(helper);
agents::finish(helper, "Fixed.");
agents::expect_state(helper, "finished", "the state after the turn");

nebula.request("agent.prompt", #{ agent: helper.id, text: "Now the", submit: false });
helper.pane.wait_for_text("Now the");
nebula.request("agent.prompt", #{ agent: helper.id, text: " docs" });
expect(agents::next_prompt(helper), "a prompt typed in two parts").to_equal("Now the docs");

expect_error("invalid_params", || nebula.request("agent.prompt", #{ agent: "helper", text: "two\nlines" }));
expect(bystander.puppet.received(), "the other agent's input").to_equal("");
