//! Framing, the order of checks, and the limits on a connection.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::{Value, json};

use super::harness::{Runtime, until};

/// All that arrives before the connection closes.
fn rest(mut stream: TcpStream) -> String {
    let mut text = String::new();
    if let Err(error) = stream.read_to_string(&mut text) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    text
}

fn exchange(runtime: &Runtime, bytes: impl AsRef<[u8]>) -> String {
    let mut stream = runtime.connect();
    let _ = stream.write_all(bytes.as_ref());
    let _ = stream.shutdown(Shutdown::Write);
    rest(stream)
}

/// The id and the error code of the one frame that answers `line`.
fn verdict(runtime: &Runtime, line: impl ToString) -> Value {
    let reply: Value = serde_json::from_str(&exchange(runtime, line.to_string() + "\n")).unwrap();
    json!([reply["id"], reply["error"]["code"]])
}

fn describe_with(runtime: &Runtime, key: &str, value: Option<Value>) -> Value {
    let mut envelope = runtime.envelope("runtime.describe", json!({}));
    match value {
        Some(value) => envelope[key] = value,
        None => drop(envelope.as_object_mut().unwrap().remove(key)),
    }
    envelope
}

#[test]
fn a_connection_gets_one_reply_with_or_without_a_newline() {
    let runtime = Runtime::start();
    let request = describe_with(&runtime, "id", Some(json!("a\"\n中")));
    let reply = exchange(&runtime, request.to_string());
    assert!(
        reply.starts_with(r#"{"protocol":"nebula.runtime","version":1,"id":"a\"\n中","ok":true"#)
    );
    assert!(reply.ends_with("}\n"));
    assert_eq!(exchange(&runtime, format!("  {request}\r\n{request}\n")), reply);
}

#[test]
fn a_client_without_the_token_gets_no_reply() {
    let runtime = Runtime::start();
    for token in [Some(json!("0".repeat(32))), Some(json!(7)), None] {
        let mut request = describe_with(&runtime, "token", token);
        assert_eq!(exchange(&runtime, format!("{request}\n")), "");
        request["extra"] = json!(1);
        assert_eq!(exchange(&runtime, format!("{request}\n")), "");
    }
    for line in [&b"{\xff}\n"[..], b"PING wrong\n", b"[]\n", b"\n", b""] {
        assert_eq!(exchange(&runtime, line), "");
    }
    for verb in ["PING", "ATTACH"] {
        assert_eq!(exchange(&runtime, format!("{verb} {}\n", runtime.token)), "OK\n");
    }
}

#[test]
fn a_bad_envelope_is_named_as_such() {
    let runtime = Runtime::start();
    for (key, value, expected) in [
        ("params", None, json!(["t1", null])),
        ("params", Some(json!(null)), json!(["t1", null])),
        ("method", None, json!(["t1", "invalid_request"])),
        ("extra", Some(json!(1)), json!(["t1", "invalid_request"])),
        ("version", Some(json!(65_536)), json!(["t1", "invalid_request"])),
        ("id", Some(json!(4)), json!(["unknown", "invalid_request"])),
        ("version", Some(json!(2)), json!(["t1", "protocol_version_mismatch"])),
        ("protocol", Some(json!("other")), json!(["t1", "protocol_version_mismatch"])),
        ("method", Some(json!("ssh.open")), json!(["t1", "method_not_found"])),
    ] {
        assert_eq!(verdict(&runtime, describe_with(&runtime, key, value)), expected, "{key}");
    }
    for line in ["{nonsense".to_owned(), format!("{{\"a\":{}", "[".repeat(100_000))] {
        assert_eq!(verdict(&runtime, line), json!(["unknown", "invalid_request"]));
    }
    let newer = describe_with(&runtime, "version", Some(json!(2))).to_string();
    assert!(exchange(&runtime, newer).contains(r#""details":{"supported_versions":[1]}"#));
}

#[test]
fn a_line_may_be_131072_bytes_with_its_newline() {
    let runtime = Runtime::start();
    let request = runtime.envelope("runtime.describe", json!({})).to_string();
    let padded = |bytes: usize| format!("{request}{}", " ".repeat(bytes - request.len() - 1));
    assert_eq!(verdict(&runtime, padded(131_072)), json!(["t1", null]));
    for line in [padded(131_073), "é".repeat(2_000_000)] {
        assert_eq!(verdict(&runtime, line), json!(["unknown", "request_too_large"]));
    }
}

#[test]
fn the_sixty_fifth_connection_is_closed() {
    let runtime = Runtime::start();
    let subscribe = || {
        let mut frames = runtime.open("events.subscribe", json!({}));
        assert_eq!(frames.next().unwrap()["ok"], true);
        frames
    };
    let _held: Vec<_> = (0..63).map(|_| subscribe()).collect();
    assert_eq!(runtime.snapshot()["protocol_version"], 1);
    let _last = subscribe();
    assert_eq!(exchange(&runtime, format!("PING {}\n", runtime.token)), "");
}

#[test]
fn a_departed_subscriber_frees_its_slot() {
    let runtime = Runtime::start();
    for round in 0..80 {
        let mut frames = runtime.open("events.subscribe", json!({}));
        until(|| frames.next().unwrap(), |frame| frame["event"] == "runtime.snapshot");
        runtime.call("tab.rename", json!({ "tab_index": 0, "name": round.to_string() }));
    }
}

#[test]
fn everything_advertised_is_served() {
    let runtime = Runtime::start();
    let description = runtime.call("runtime.describe", json!({}));
    let version = format!("{} (rhaiform built-in runtime)", env!("CARGO_PKG_VERSION"));
    assert_eq!(description["app_version"], version);
    let methods = description["capabilities"].as_array().unwrap();
    assert_eq!(methods.len(), 31);
    for method in methods.iter().map(|method| method.as_str().unwrap()) {
        if !method.starts_with("runtime.") {
            runtime.refused("invalid_params", method, json!({ "no_such_param": 1 }));
        }
    }
}
