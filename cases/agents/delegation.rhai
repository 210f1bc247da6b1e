//! One agent gives another a task, and is prompted with the result once both have finished their turns.
import "../lib/agents" as agents;
import "lib/hooks" as hooks;

let nebula = agents::open_app(["agent.start", "agent.delegate"]);
let origin = agents::start(nebula, "claude", "origin");
// Older builds replace the last message of a claude worker, so this one is a codex.
let worker = agents::start(nebula, "codex", "worker");

let request = #{ agent: "worker", origin_pane_id: origin.pane.id, text: "Count the tests" };
let task = nebula.request("agent.delegate", request).delegation;
expect(task.status, "the status of a new task").to_equal("submitted");
expect(agents::next_prompt(worker), "the worker's prompt").to_contain("Count the tests");

agents::work(worker);
agents::ask_permission(worker, "Bash");
agents::expect_state(worker, "attention", "the state of a worker that asks");
hooks::expect_no_effect(|| expect(origin.puppet.received(), "the origin's input during the task").to_equal(""));

agents::work(origin);
agents::expect_state(origin, "running", "the state of a busy origin");
const RESULT = "There are 12.\nOne is \"slow\".";
agents::finish(worker, RESULT);
agents::expect_state(worker, "finished", "the state of a worker that is done");
hooks::expect_no_effect(|| expect(origin.puppet.received(), "the input of a busy origin").to_equal(""));

agents::finish(origin, "I will wait for the worker.");
let callback = agents::next_prompt(origin);
expect(callback, "the start of the callback").to_match("^\\[nebula \\S+\\] worker completed\\.");
expect(callback, "the task in the callback").to_contain(`[nebula ${task.task_id}]`);
let output = callback.split("worker_output=")[-1];
expect(output, "the output in the callback").to_equal(to_json(RESULT));

// The callback is a prompt like any other, and the origin's turn on it must not bring a second one.
agents::work(origin);
agents::finish(origin, "Thanks.");
agents::expect_state(origin, "finished", "the origin's state after the callback");
hooks::expect_no_effect(|| {
    expect(find_all(origin.puppet.received(), "worker_output=").len(), "the number of callbacks").to_equal(1);
});
