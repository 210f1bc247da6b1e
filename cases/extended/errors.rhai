//! A bad request gets the error code that the protocol gives it, and a wrong token gets nothing.

fn expect_refusal(reply, what, code, id) {
    expect(reply, `the reply to ${what}`).to_include(#{ ok: false, id: id, error: #{ code: code } });
}

let send = |changes| app().send_envelope(changes + #{ id: "bad" });

expect_refusal(app().send_line("{ not JSON"), "broken JSON", "invalid_request", "unknown");
expect_refusal(send.call(#{ method: () }), "a missing key", "invalid_request", "bad");
expect_refusal(send.call(#{ extra: 1 }), "an extra key", "invalid_request", "bad");
expect_refusal(send.call(#{ method: "no.such" }), "an unknown method", "method_not_found", "bad");

let mismatch = send.call(#{ version: 2 });
expect_refusal(mismatch, "another version", "protocol_version_mismatch", "bad");
expect(mismatch.error.details.supported_versions, "the supported versions").to_equal([1]);

// One byte over, with its newline: the server has then read it all, so no reset can lose the reply.
let long = "{";
long.pad(131072, ' ');
expect_refusal(app().send_line(long), "a long line", "request_too_large", "unknown");

expect_error("connection_closed", || send.call(#{ token: "00000000000000000000000000000000" }));

let pane = app().pane();
expect_error("invalid_params", || pane.request("pane.read", #{ no_such: true }));
expect_error("invalid_params", || pane.read(2001));
expect_error("target_not_found", || app().request("pane.read", #{ pane_id: pane.id + 1000000 }));

record(#{ envelope_checked: true, params_checked: true, wrong_token_unanswered: true });
