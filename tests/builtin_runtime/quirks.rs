//! Each quirk shows. Only lower bounds are put on time, so a busy machine changes nothing.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::commands::{first_pane, wait};
use super::harness::{Home, Runtime, until};

fn start(home: &Home, quirks: &str, args: &[&str]) -> Runtime {
    let mut command = home.command();
    Runtime::spawn(command.env("RHAIFORM_QUIRKS", quirks).args(args), home.path("runtime.port"))
}

fn columns(runtime: &Runtime, pane: u64) -> Value {
    runtime.call("pane.read", json!({ "pane_id": pane, "screen": true }))["screen"]["columns"]
        .take()
}

#[track_caller]
fn takes_at_least(milliseconds: u64, work: impl FnOnce()) {
    let started = Instant::now();
    work();
    assert!(started.elapsed() >= Duration::from_millis(milliseconds), "{:?}", started.elapsed());
}

#[test]
fn an_unknown_quirk_is_an_error_that_lists_the_known_ones() {
    let output = Home::new().command().env("RHAIFORM_QUIRKS", "Tick, tock").output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2));
    assert!(error.contains("`tock`") && error.contains("tick, held-enter"), "{error}");
}

#[test]
fn each_request_in_a_row_takes_a_tick() {
    let home = Home::new();
    let runtime = start(&home, "tick", &[]);
    takes_at_least(3 * 120, || (0..4).for_each(|_| drop(runtime.snapshot())));
}

#[test]
fn an_enter_is_held_past_the_echo() {
    let home = Home::new();
    let runtime = start(&home, "held-enter", &[]);
    takes_at_least(180, || {
        runtime.prompt(1, "echo a''b");
        runtime.await_text(1, "ab");
    });
}

#[test]
fn a_pty_has_its_size_by_the_reply_except_after_a_close_and_a_divider_takes_columns() {
    let home = Home::new();
    let runtime = start(&home, "late-pty,dividers", &[]);
    let widths = || [1, 2].map(|pane| columns(&runtime, pane));
    runtime.call("pane.split", json!({ "direction": "left_right" }));
    assert_eq!(widths(), [58, 56]);
    runtime.call("pane.resize", json!({ "pane_id": 1, "ratio": 0.25 }));
    assert_eq!(widths(), [29, 85]);
    runtime.await_prompt(2);
    takes_at_least(360, || {
        runtime.call("pane.close", json!({ "pane_id": 2 }));
        until(|| columns(&runtime, 1), |now| *now == 116);
    });
}

#[test]
fn a_pane_gets_its_real_size_late() {
    let home = Home::new();
    let runtime = start(&home, "first-size", &[]);
    takes_at_least(400, || {
        runtime.call("tab.new", json!({}));
        until(|| columns(&runtime, 2), |now| *now == 116);
    });
}

#[test]
fn a_shell_below_login_keeps_its_integration() {
    let home = Home::new();
    let runtime = start(&home, "login", &[]);
    assert!(runtime.run(1, "true").starts_with("Last login: "));
    let tree = runtime.await_program(1, "bash");
    assert_eq!(tree["processes"][0]["display_name"], "login");
    runtime.call("window.close", json!({}));
}

#[test]
fn a_tab_without_a_folder_opens_in_the_runtimes_own_and_does_not_say_so() {
    let home = Home::new();
    let work = home.folder("work");
    let runtime = start(&home, "empty-cwd", &["--working-directory", &work]);
    let pane = runtime.new_pane("tab.new", json!({}));
    let cwd = |tab| runtime.tab(tab)["panes"][0]["cwd"].take();
    runtime.run(pane, "true");
    assert_eq!([cwd(0), cwd(1)], [&work, ""]);
    runtime.run(pane, "cd work");
    until(|| cwd(1), |now| *now == work);
}

#[test]
fn what_a_shell_does_is_not_published_until_a_snapshot_is_asked_for() {
    let home = Home::new();
    let runtime = start(&home, "quiet-idle", &[]);
    runtime.prompt(1, "sleep 0.1; echo a''b");
    runtime.await_text(1, "ab");
    runtime.await_prompt(1);
    runtime.refused("timeout", "pane.wait", wait(1, "settled", 100));
    until(|| runtime.snapshot(), |now| first_pane(now)["task_state"] == "idle");
    runtime.call("pane.wait", wait(1, "settled", 100));
}
