//! The hook socket, and the parts of the agent methods that `cases/agents` does not reach.

use std::fs;
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;

use serde_json::{Value, json};

use super::harness::{Home, Runtime, TIMEOUT, until};

const SESSION_START: &str = r#"{"hook_event_name":"SessionStart","session_id":"s1"}"#;

/// Sends a message from this process, which is in no pane, and returns the reply.
fn send(home: &Home, message: &[u8]) -> String {
    let mut socket = UnixStream::connect(home.path("hook.sock")).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    // The runtime may close the connection before it has read all of a long message.
    let _ = socket.write_all(message).and_then(|()| socket.shutdown(Shutdown::Write));
    let mut reply = String::new();
    let _ = socket.read_to_string(&mut reply);
    reply
}

/// Starts a managed agent in a new tab, and returns its pane. Its command is a program that only reads.
fn start_silent_agent(runtime: &Runtime, name: &str) -> u64 {
    let pane = runtime.new_pane("tab.new", json!({}));
    runtime.run(pane, "claude() { read -r line; exit; }");
    runtime.call("agent.start", json!({ "name": name, "kind": "claude", "pane_id": pane }));
    pane
}

fn closed_reason(runtime: &Runtime, name: &str) -> Value {
    runtime.call("agent.get", json!({ "agent": name }))["agent"]["closed_reason"].take()
}

#[test]
fn only_a_message_that_parses_is_acknowledged() {
    let home = Home::new();
    let runtime = home.start(&[]);
    let good = format!("nebula-hook/1 source=claude pane=1\n{SESSION_START}");
    let at_limit = format!("{good}{}", " ".repeat((1 << 20) - good.len()));
    for bad in [
        "",
        SESSION_START,
        &good.replace("hook/1", "hook/2"),
        &good.replace("claude", "nobody"),
        &good.replace("pane=1", "pane=one"),
        &good.replace('}', ""),
        &format!("{at_limit} "),
    ] {
        assert_eq!(send(&home, bad.as_bytes()), "", "{bad:.80}");
    }
    assert_eq!(send(&home, b"\xff\n{}"), "");

    // A sender that never finishes holds up the others only for a moment.
    let _stalled = UnixStream::connect(home.path("hook.sock")).unwrap();
    for parsed in
        [&good, &at_limit, &good.replace("pane=1", "pane=99"), &good.replace(" pane=1", "")]
    {
        assert_eq!(send(&home, parsed.as_bytes()), "\n", "{parsed:.80}");
    }
    assert_eq!(
        runtime.call("agents.list", json!({}))["agents"],
        json!([]),
        "the sender is outside"
    );
}

#[test]
fn the_socket_is_private_and_replaces_only_an_earlier_socket() {
    let home = Home::new();
    drop(home.start(&[]));
    let runtime = home.start(&[]);
    let socket = home.path("hook.sock");
    assert_eq!(fs::metadata(&socket).unwrap().permissions().mode() & 0o777, 0o600);
    let is_announced = format!("[ $PEBREL_NOTIFY_PIPE = '{}' ] && echo is''-set", socket.display());
    assert!(runtime.run(1, &is_announced).contains("is-set"));
    drop(runtime);

    fs::remove_file(&socket).unwrap();
    home.write("hook.sock", "mine");
    let mut inside_another_terminal = home.command();
    inside_another_terminal.env("PEBREL_NOTIFY_PIPE", "outer").env("NEBULA_NOTIFY_PIPE", "outer");
    let runtime = Runtime::spawn(&mut inside_another_terminal, home.path("runtime.port"));
    assert!(runtime.run(1, "echo \"<$PEBREL_NOTIFY_PIPE$NEBULA_NOTIFY_PIPE>\"").contains("<>"));
    assert_eq!(fs::read_to_string(socket).unwrap(), "mine");
}

#[test]
fn a_managed_agent_closes_with_its_pane_and_that_ends_a_wait() {
    let runtime = Runtime::start();
    let pane = start_silent_agent(&runtime, "closed");
    runtime.refused("invalid_target", "agent.paste", json!({ "agent": "closed", "text": "a" }));
    let wait =
        json!({ "agent": "closed", "generation": 1, "state": "finished", "timeout_ms": 30_000 });
    let mut waiting = runtime.open("agent.wait", wait);
    runtime.call("pane.close", json!({ "pane_id": pane }));
    assert_eq!(waiting.next().unwrap()["error"]["code"], "pane_closed");
    assert_eq!(closed_reason(&runtime, "closed"), "pane_closed");

    start_silent_agent(&runtime, "exited");
    let prompt = json!({ "agent": "exited", "text": "bye" });
    until(|| runtime.reply("agent.prompt", prompt.clone()), |reply| reply["ok"] == true);
    until(|| closed_reason(&runtime, "exited"), |reason| reason == "pane_exited");
}

#[test]
fn a_saved_agent_that_cannot_be_resumed_leaves_a_plain_shell() {
    let home = Home::new();
    let agents = [
        json!({ "source": "claude", "session_id": "a; touch typed" }),
        json!({ "source": "pi", "session_id": "s1", "session_file": "/s1.jsonl" }),
        json!({ "source": "codex" }),
    ];
    let tabs = agents
        .map(|agent| json!({ "cwd": "", "layout": { "kind": "pane", "cwd": "", "agent": agent } }));
    home.write("session.json", json!({ "version": 4, "active_tab": 0, "tabs": tabs }).to_string());
    let runtime = home.start(&[]);
    for pane in 1..=3 {
        runtime.await_prompt(pane);
        assert!(runtime.run(pane, "echo first''-command").contains("first-command"));
    }
    assert_eq!(runtime.call("agents.list", json!({}))["agents"], json!([]));
    assert!(!home.path("typed").exists());
}
