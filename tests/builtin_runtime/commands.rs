//! `pane.run`, `pane.wait` and `pane.exec`.

use std::fs;
use std::os::unix::fs::symlink;

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::harness::{Home, Runtime, is_running, until};

pub fn first_pane(snapshot: &Value) -> &Value {
    &snapshot["windows"][0]["tabs"][0]["panes"][0]
}

pub fn run(command: &str) -> Value {
    json!({ "pane_id": 1, "command": command })
}

pub fn wait(pane: u64, state: &str, timeout_ms: u32) -> Value {
    json!({ "pane_id": pane, "state": state, "timeout_ms": timeout_ms })
}

fn exec(script: &str) -> Value {
    json!({ "pane_id": 1, "argv": ["sh", "-c", script] })
}

#[test]
fn a_run_reports_its_exit_code() {
    let runtime = Runtime::start();
    assert_eq!(runtime.call("pane.run", run("true"))["run"]["state"], "finished");
    let failed = runtime.call("pane.run", run("(exit 7)"));
    let expected = json!({
        "run_id": 2, "state": "failed", "exit_code": 7, "exit_code_capability": "supported",
        "window_id": 1, "pane_id": 1,
    });
    assert_eq!(failed["run"], expected);
    assert_eq!(first_pane(&failed["snapshot"])["task_state"], "idle");
    runtime.refused("shell_integration_unavailable", "pane.run", run("# only a comment"));
    runtime.refused("exit_code_unavailable", "pane.run", run(r"printf '\033]133;D\007'; read"));
}

#[test]
fn a_wait_with_after_seq_needs_a_later_change() {
    let runtime = Runtime::start();
    let mut later = wait(1, "idle", 20);
    runtime.call("pane.wait", later.clone());
    later["after_seq"] = json!(1);
    assert_eq!(runtime.refused("timeout", "pane.wait", later)["observed_state_change_seq"], 1);

    let started = runtime.call("pane.run", json!({ "pane_id": 1, "command": ":", "wait": false }));
    let pane = first_pane(&started["snapshot"]);
    assert_eq!(json!([pane["task_state"], pane["state_change_seq"]]), json!(["running", 2]));
    assert_eq!(pane["active_run"], json!({ "run_id": 1, "phase": "submitted" }));
    let mut later = wait(1, "settled", 30_000);
    later["after_seq"] = json!(2);
    assert_eq!(first_pane(&runtime.call("pane.wait", later))["state_change_seq"], 3);
}

#[test]
fn waits_and_runs_end_with_their_pane() {
    let runtime = Runtime::start();
    let closing = runtime.split(1, "left_right");
    runtime.split(1, "top_bottom");
    let mut waiting = runtime.open("pane.wait", wait(closing, "attention", 30_000));
    runtime.call("pane.close", json!({ "pane_id": closing }));
    assert_eq!(waiting.next().unwrap()["error"]["code"], "pane_closed");

    runtime.refused("run_aborted", "pane.run", run("exit"));
    let lifecycle = runtime.refused("pane_exited", "pane.wait", wait(1, "idle", 30_000));
    assert_eq!(
        lifecycle,
        json!({ "sequence": 2, "window_id": 1, "pane_id": 1, "event": "exited" })
    );
    runtime.refused("timeout", "pane.wait", wait(99, "idle", 20));
}

#[test]
fn the_log_says_why_a_pane_went_when_its_shell_failed() {
    let home = Home::new();
    let log = fs::File::create(home.path("log")).unwrap();
    let runtime = Runtime::spawn(home.command().stderr(log), home.path("runtime.port"));
    let closed = runtime.split(1, "left_right");
    runtime.split(1, "top_bottom");
    runtime.call("pane.close", json!({ "pane_id": closed }));
    runtime.refused("run_aborted", "pane.run", run("exit 7"));
    let log = fs::read_to_string(home.path("log")).unwrap();
    assert_eq!(log, "the shell of pane 1 has ended: Exited with code 7\n");
}

#[test]
fn without_marks_a_command_ends_when_the_shell_is_back_at_its_prompt() {
    let home = Home::new();
    // Under this name bash gets no hooks.
    symlink("/bin/bash", home.path("sh")).unwrap();
    let runtime = home.start(&["--shell", "./sh"]);
    runtime.prompt(1, "(printf 'not-a-''prompt$ '; exec sleep 300)");
    runtime.await_text(1, "not-a-prompt$");
    runtime.await_program(1, "sleep");
    runtime.refused("timeout", "pane.wait", wait(1, "settled", 50));
    runtime.interrupt(1);
    runtime.call("pane.wait", wait(1, "settled", 30_000));
    runtime.refused("shell_integration_unavailable", "pane.run", run("true"));
}

#[test]
fn exec_runs_beside_the_pane_with_its_folder_and_identity() {
    let home = Home::new();
    let folder = home.folder("inner");
    let runtime = home.start(&["--working-directory", "inner"]);
    let script = "cat; test -t 1 || echo $PEBREL_PANE_ID $(pwd -P); printf '\\377' >&2; exit 3";
    let result = runtime.call("pane.exec", exec(script));
    assert_eq!(result["stdout"], format!("1 {folder}\n"));
    assert_eq!(json!([result["exit_code"], result["success"]]), json!([3, false]));
    assert_eq!(result["capture"]["stderr"]["encoding"], "utf-8-lossy");

    runtime.refused("exec_spawn_failed", "pane.exec", json!({ "pane_id": 1, "argv": ["./none"] }));
    fs::remove_dir(folder).unwrap();
    runtime.refused("exec_cwd_unavailable", "pane.exec", exec("true"));
}

#[test]
fn exec_keeps_the_start_of_long_output() {
    let runtime = Runtime::start();
    let mut params = exec("seq 100000");
    params["max_output_bytes"] = json!(4);
    let result = runtime.call("pane.exec", params);
    assert_eq!(result["stdout"], "1\n2\n");
    assert_eq!(
        result["capture"]["stdout"],
        json!({ "encoding": "utf-8", "total_bytes": 588_895, "captured_bytes": 4, "truncated": true })
    );
}

#[test]
fn exec_leaves_nothing_running_after_an_exit_a_time_out_or_a_quit() {
    let home = Home::new();
    let mut runtime = home.start(&[]);
    let left = runtime.call("pane.exec", exec("sleep 300 & echo $!"));
    assert!(!is_running(left["stdout"].as_str().unwrap().trim().parse().unwrap()));

    let mut params = exec("sleep 300");
    params["timeout_ms"] = json!(20);
    let result = runtime.call("pane.exec", params);
    assert_eq!(json!([result["timed_out"], result["exit_code"]]), json!([true, null]));

    let _unanswered = runtime.open("pane.exec", exec("echo $$ > pid; exec sleep 300"));
    let read_pid = || fs::read_to_string(home.path("pid")).ok()?.trim().parse().ok();
    let pid = until(read_pid, Option::is_some).unwrap();
    runtime.signal(Signal::SIGTERM);
    assert_eq!(runtime.await_exit(), Some(0));
    assert!(!is_running(pid));
}
