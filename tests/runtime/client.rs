//! The client against servers that are slow, wrong or gone.

use std::thread;
use std::time::Duration;

use serde_json::json;

use super::mock::{Request, Server, TOKEN};
use crate::common::Project;

fn all_fail(server: &Server, flags: &[&str], rows: &[(&str, &str)]) {
    let scripts: Vec<_> = rows.iter().map(|(code, _)| server.prelude() + *code).collect();
    let rows: Vec<_> = scripts.iter().zip(rows).map(|(code, row)| (&**code, row.1)).collect();
    Project::new().all_fail(flags, &rows).lacks(TOKEN);
}

#[test]
fn a_request_has_six_keys_and_its_reply_may_come_a_byte_at_a_time() {
    let server = Server::start(|request| {
        let line = request.line(json!({ "ok": true, "result": request.json }));
        for byte in line.trim_end().bytes() {
            request.send([byte]);
        }
    });
    Project::new().passes(
        &(server.prelude()
            + r#"
        let sent = mock.request("echo", #{ text: "é😀" });
        expect(sent.keys()).to_equal(["id", "method", "params", "protocol", "token", "version"]);
        expect(sent).to_include(#{ params: #{ text: "é😀" }, version: 1 });
        expect(sent.token).to_match("^[0-9a-f]{32}$");"#),
    );
}

#[test]
fn each_kind_of_bad_reply_is_named() {
    let server = Server::start(|request| match request.json["params"].clone() {
        params if params["raw"].is_string() => drop(request.send(params["raw"].as_str().unwrap())),
        _ if request.method() == "binary" => drop(request.send(b"\xff\xfe\n")),
        _ if request.method() == "endless" => while request.send([b'x'; 65536]) {},
        _ if request.method() == "array" => {
            request.send(format!(
                "{}\n",
                json!(["nebula.runtime", 1, request.json["id"], true, {}, null])
            ));
        }
        _ if request.method() == "deep" => {
            request.send(format!(r#"{{"result":{}"#, "[".repeat(100_000)));
        }
        params => request.reply(params),
    });
    all_fail(
        &server,
        &[],
        &[
            (r#"mock.request("m", #{ raw: "" })"#, "how Nebula answers a wrong token"),
            (r#"mock.request("m", #{ raw: "\n" })"#, "an empty line"),
            (r#"mock.request("m", #{ raw: "OK\n" })"#, "not a JSON object, in: OK"),
            (r#"mock.request("m", #{ raw: `{"ok":tr` })"#, "stops short"),
            (r#"mock.request("binary")"#, "not UTF-8"),
            (r#"mock.request("array")"#, "not a JSON object"),
            (r#"mock.request("deep")"#, "recursion limit"),
            (r#"mock.request("endless")"#, "limit of 32 MiB"),
            (r#"mock.request("m", #{ result: 1 })"#, "missing field `ok`"),
            (r#"mock.request("m", #{ ok: "yes", result: 1 })"#, "expected a boolean"),
            (r#"mock.request("m", #{ ok: true })"#, "needs a `result`"),
            (r#"mock.try_request("m", #{ ok: false })"#, "needs an `error`"),
            (
                r#"mock.request("m", #{ ok: false, error: #{ message: "" } })"#,
                "missing field `code`",
            ),
            (
                r#"mock.request("m", #{ ok: true, result: 1, id: "other" })"#,
                "id is not the request's",
            ),
            (
                r#"mock.request("m", #{ ok: true, result: 1, version: 2 })"#,
                "not in nebula.runtime version 1",
            ),
            (
                r#"mock.request("m", #{ ok: false, id: "unknown", error: #{ code: "big", message: "no" } })"#,
                "refused with big",
            ),
        ],
    );
}

#[test]
fn a_drip_or_silence_ends_at_the_time_limit() {
    let server = Server::start(|request| {
        while request.method() == "drip" && request.send("x") {
            thread::sleep(Duration::from_millis(20));
        }
        request.stall();
    });
    all_fail(
        &server,
        &["--timeout", "0.3"],
        &[
            (r#"mock.request("drip")"#, "timed out after 0.3 s"),
            (r#"try { mock.request("silent") } catch {}"#, "timed out after 0.3 s"),
        ],
    );
}

#[test]
fn only_input_in_progress_is_sent_again() {
    let server = Server::start(|request| match (request.method(), request.earlier) {
        ("runtime.snapshot", _) => request.show_one_pane(),
        ("pane.prompt", 0 | 1) => request.refuse("input_in_progress"),
        ("pane.prompt", _) => request.succeed(json!({})),
        ("pane.paste", _) => request.refuse("runtime_timeout"),
        _ => {}
    });
    all_fail(
        &server,
        &[],
        &[
            (
                r#"let p = mock.pane(1); p.prompt("a"); eventually(|| p.paste("b"));"#,
                "not sent again",
            ),
            (
                r#"let p = mock.pane(1); eventually(|| p.press("enter"));"#,
                "closed with nothing sent",
            ),
        ],
    );
    let mut sent = server.methods();
    sent.retain(|method| !["runtime.snapshot", "pane.read"].contains(&method.as_str()));
    assert_eq!(sent, ["pane.prompt", "pane.prompt", "pane.prompt", "pane.paste", "pane.send_key"]);
}

fn publish(request: &mut Request) {
    request.succeed(json!({ "subscription_id": 4, "current_revision": 12 }));
    let params = request.json["params"].clone();
    for revision in [12, 13] {
        let mut event = json!({ "event": "runtime.snapshot", "revision": revision, "data": {} });
        event.as_object_mut().unwrap().extend(params.as_object().unwrap().clone());
        request.reply(event);
    }
    if params["hang_up"].is_null() {
        request.stall();
    }
}

#[test]
fn a_subscription_gives_its_events_in_order() {
    Project::new().passes(&(Server::start(publish).prelude() + "
        let events = mock.subscribe();
        expect([events.current_revision, events.next().revision, events.next().revision]).to_equal([12, 12, 13]);
        expect(events.poll(0.01)).to_equal(());"));
}

#[test]
fn a_broken_subscription_is_an_error() {
    all_fail(
        &Server::start(publish),
        &[],
        &[
            (
                "let e = mock.subscribe(#{ hang_up: true }); loop { e.next(); }",
                "ended the subscription",
            ),
            ("mock.subscribe(#{ version: 2 }).next()", "not in nebula.runtime version 1"),
            ("mock.subscribe(#{ revision: () }).next()", "malformed"),
            ("let e = mock.subscribe(); e.close(); e.next()", "has been closed"),
        ],
    );
}
