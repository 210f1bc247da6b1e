//! `agent.read` gives the text of the agent's own pane, up to the number of lines that is asked for.
import "../lib/agents" as agents;

let nebula = agents::open_app(["agent.start", "agent.read"]);
let helper = agents::start(nebula, "claude", "helper");
let bystander = agents::start(nebula, "codex", "bystander");
agents::finish(helper, "The answer is 42.");
agents::finish(bystander, "Something else.");

let reply = eventually(|| {
    let reply = nebula.request("agent.read", #{ agent: "helper" });
    expect(reply.read.text, "the agent's text").to_contain("The answer is 42.");
    reply
});
expect(reply.agent.agent_id, "the agent in the reply").to_equal(helper.id);
expect(reply.read.requested_lines, "the default number of lines").to_equal(120);

let short = nebula.request("agent.read", #{ agent: "helper", lines: 2 }).read;
expect(short.returned_lines, "the number of lines in a short read").to_equal(2);
expect_error("invalid_params", || nebula.request("agent.read", #{ agent: "helper", lines: 2001 }));
