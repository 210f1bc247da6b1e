//! A task must come from another agent, and a worker takes one task at a time.
import "../lib/agents" as agents;

/// The code with which the app refuses a task from this pane, or "accepted".
fn answer_to_task(nebula, origin_pane) {
    let reply = nebula.try_request("agent.delegate", #{ agent: "worker", origin_pane_id: origin_pane.id, text: "Go" });
    if reply.ok { "accepted" } else { reply.error.code }
}

let nebula = agents::open_app(["agent.start", "agent.delegate"]);
let plain_pane = nebula.pane();
let origin = agents::start(nebula, "claude", "origin");
let worker = agents::start(nebula, "codex", "worker");

expect(answer_to_task(nebula, plain_pane), "the answer to a task from a shell").to_equal("origin_not_agent");
expect(answer_to_task(nebula, worker.pane), "the answer to a task from the worker").to_equal("invalid_params");

expect(answer_to_task(nebula, origin.pane), "the answer to a first task").to_equal("accepted");
agents::next_prompt(worker);
agents::work(worker);
agents::expect_state(worker, "running", "the worker's state");
// The newest builds refuse any task for a worker that is running, with a code of their own.
let busy_codes = ["delegation_in_progress", "target_busy"];
expect(answer_to_task(nebula, origin.pane), "the answer to a second task").to_be_one_of(busy_codes);
