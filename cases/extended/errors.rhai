//! A bad request gets the error code that the protocol gives it, and a wrong token gets nothing.

/// Sends a valid request with the id "bad", after changing these keys. A value of `()` removes a key.
fn send_changed(changes) {
    app().send_envelope(changes + #{ id: "bad" })
}

/// A refusal repeats the request's id, or has the id "unknown" if the request could not be read.
fn expect_refusal(reply, what, code, id) {
    expect(reply, `the reply to ${what}`).to_include(#{ ok: false, id: id, error: #{ code: code } });
}

expect_refusal(app().send_line("{ not JSON"), "broken JSON", "invalid_request", "unknown");
expect_refusal(send_changed(#{ method: () }), "a missing key", "invalid_request", "bad");
expect_refusal(send_changed(#{ extra: 1 }), "an extra key", "invalid_request", "bad");
expect_refusal(send_changed(#{ method: "no.such" }), "an unknown method", "method_not_found", "bad");

let mismatch = send_changed(#{ version: 2 });
expect_refusal(mismatch, "another version", "protocol_version_mismatch", "bad");
expect(mismatch.error.details.supported_versions, "the supported versions").to_equal([1]);

// With its newline, this line is just one byte over the limit, so the server reads all of it.
// If it closed the connection with bytes still unread, the reply could be lost.
const MAX_REQUEST_BYTES = 131072;
let long_line = "{";
long_line.pad(MAX_REQUEST_BYTES, ' ');
expect_refusal(app().send_line(long_line), "a long line", "request_too_large", "unknown");

expect_error("connection_closed", || send_changed(#{ token: "00000000000000000000000000000000" }));

let pane = app().pane();
expect_error("invalid_params", || pane.request("pane.read", #{ no_such: true }));
expect_error("invalid_params", || pane.read(2001));
expect_error("target_not_found", || app().request("pane.read", #{ pane_id: pane.id + 1000000 }));

record(#{ envelope_checked: true, params_checked: true, wrong_token_unanswered: true });
