//! Revisions and `events.subscribe`.

use std::io::{Read, Write};

use serde_json::{Value, json};

use super::harness::Runtime;

fn rename(runtime: &Runtime, name: &str) -> Value {
    runtime.call("tab.rename", json!({ "tab_index": 0, "name": name }))["snapshot"].take()
}

#[test]
fn a_subscriber_gets_the_present_snapshot_and_then_each_change() {
    let runtime = Runtime::start();
    let present = runtime.snapshot();
    let revision = present["revision"].as_u64().unwrap();
    let mut frames = runtime.open("events.subscribe", json!({}));
    let acknowledgement = json!({ "subscription_id": 1, "current_revision": revision });
    assert_eq!(frames.next().unwrap()["result"], acknowledgement);
    assert_eq!(
        frames.next().unwrap(),
        json!({
            "protocol": "nebula.runtime", "version": 1,
            "event": "runtime.snapshot", "revision": revision, "data": present,
        })
    );

    // Neither output nor a change to the same value makes a revision.
    runtime.call("pane.prompt", json!({ "pane_id": 1, "text": "typed", "submit": false }));
    runtime.await_text(1, "typed");
    let [first, _, second] = ["one", "one", "two"].map(|name| rename(&runtime, name));
    assert_eq!(second["revision"], revision + 2);
    assert_eq!(frames.next().unwrap()["data"], first);
    assert_eq!(frames.next().unwrap()["data"], second);
}

#[test]
fn since_revision_holds_back_only_the_present_snapshot() {
    let runtime = Runtime::start();
    let mut frames = runtime.open("events.subscribe", json!({ "since_revision": 1000 }));
    assert_eq!(frames.next().unwrap()["ok"], true);
    let changed = rename(&runtime, "changed");
    assert_eq!(frames.next().unwrap()["data"], changed);
}

#[test]
fn a_subscriber_that_does_not_read_is_cut_off() {
    let runtime = Runtime::start();
    // A long title makes every snapshot large, so that few of them fill the socket.
    runtime.run(1, r"printf '\033]2;%0100000d\007' 0");
    let mut stream = runtime.connect();
    writeln!(stream, "{}", runtime.envelope("events.subscribe", json!({}))).unwrap();
    stream.read_exact(&mut [0]).unwrap();
    for round in 0..120 {
        rename(&runtime, &round.to_string());
    }
    let mut received = String::new();
    stream.read_to_string(&mut received).unwrap();
    assert!(received.lines().count() < 120);
}
