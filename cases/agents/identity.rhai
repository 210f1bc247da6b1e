//! A request reaches only the agent that it means, even after a new agent has taken the same name.
import "../lib/agents" as agents;

fn expect_refusal(reply, what, code) {
    expect(reply, `the reply to ${what}`).to_include(#{ ok: false, error: #{ code: code } });
}

let nebula = agents::open_app(["agent.start", "agent.get", "agent.prompt", "agent.read", "agent.wait"]);
let old = agents::start(nebula, "claude", "helper");
let identity = #{ agent_id: old.id, name: "helper", generation: old.generation, pane_id: old.pane.id };
expect(nebula.request("agent.get", #{ agent: "helper" }).agent, "the agent by its name").to_include(identity);
expect(nebula.request("agent.get", #{ agent: old.id }).agent, "the agent by its id").to_include(identity);
expect_refusal(nebula.try_request("agent.get", #{ agent: "nobody" }), "an unknown name", "agent_not_found");

let mismatch = nebula.try_request("agent.get", #{ agent: old.id, generation: old.generation + 1 });
expect_refusal(mismatch, "a wrong generation", "agent_identity_mismatch");
expect(mismatch.error.details, "the details of the mismatch").to_include(#{
    agent_id: old.id,
    expected_generation: old.generation + 1,
    actual_generation: old.generation,
});

agents::end(old);
let the_old_one = #{ agent: "helper", generation: old.generation };
let prompted = nebula.try_request("agent.prompt", the_old_one + #{ text: "Hello" });
expect_refusal(prompted, "a prompt for an ended agent", "agent_exited");
let read = nebula.try_request("agent.read", the_old_one);
expect_refusal(read, "a read of an ended agent", "agent_exited");
let waited = nebula.try_request("agent.wait", the_old_one + #{ state: "idle", timeout_ms: 1000 });
expect_refusal(waited, "a wait for an ended agent", "agent_exited");
// With no generation, a name means the agent that has it now.
let by_name = nebula.try_request("agent.prompt", #{ agent: "helper", text: "Hello" });
expect_refusal(by_name, "a prompt for a name that is free", "agent_not_found");

// Builds differ in the number that generations start from.
let successor = agents::start(nebula, "claude", "helper");
expect(successor.generation, "the next generation").not.to_equal(old.generation);
let stale = nebula.try_request("agent.prompt", the_old_one + #{ text: "For the old one" });
expect(stale.ok, "whether a prompt for the old generation is accepted").to_be_false();
nebula.request("agent.prompt", #{ agent: "helper", text: "For the new one" });
expect(agents::next_prompt(successor), "the new agent's first prompt").to_equal("For the new one");
