//! The runtime's own time limits. They take seconds to run out, so they are checked side by side.

use std::io::{Write, read_to_string};
use std::thread;

use serde_json::json;

use super::commands::{first_pane, run, wait};
use super::harness::Runtime;

#[test]
fn time_limits_run_out_as_documented() {
    thread::scope(|scope| {
        scope.spawn(a_stalled_request_is_dropped_and_holds_up_no_other);
        scope.spawn(a_silent_command_may_run_for_longer_than_a_start_may_take);
        scope.spawn(a_time_out_leaves_the_command_running);
        scope.spawn(a_command_that_never_starts_is_told_from_a_slow_one);
    });
}

fn a_stalled_request_is_dropped_and_holds_up_no_other() {
    let runtime = Runtime::start();
    let mut stalled = runtime.connect();
    stalled.write_all(b"{\"protocol\"").unwrap();
    assert_eq!(runtime.snapshot()["protocol_version"], 1);
    assert_eq!(read_to_string(stalled).unwrap(), "");
}

fn a_silent_command_may_run_for_longer_than_a_start_may_take() {
    let runtime = Runtime::start();
    assert_eq!(runtime.call("pane.run", run("sleep 3.7"))["run"]["exit_code"], 0);
}

fn a_time_out_leaves_the_command_running() {
    let runtime = Runtime::start();
    let params = json!({ "pane_id": 1, "command": "sleep 300", "timeout_ms": 2000 });
    assert_eq!(runtime.refused("timeout", "pane.run", params)["phase"], "started");
    runtime.refused("run_in_progress", "pane.run", run("true"));
    runtime.interrupt(1);
    let settled = runtime.call("pane.wait", wait(1, "settled", 30_000));
    assert_eq!(first_pane(&settled)["last_run"]["exit_code"], 130);
}

fn a_command_that_never_starts_is_told_from_a_slow_one() {
    let runtime = Runtime::start();
    let details = runtime.refused("run_not_started", "pane.run", run("echo 'unclosed"));
    assert!(details["tail"].as_str().unwrap().contains("unclosed"));
    let pane = runtime.split(1, "left_right");
    let params = json!({ "pane_id": pane, "command": "echo 'unclosed", "timeout_ms": 20 });
    assert_eq!(runtime.refused("run_start_timeout", "pane.run", params)["phase"], "submitted");
}
