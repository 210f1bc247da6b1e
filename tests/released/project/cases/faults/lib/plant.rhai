//! What many faults have in common.

/// Sends a method's requests on, and lets `change` alter each result, which it sees as `this`.
fn in_result(method, change) {
    intercept(method, |params| {
        let result = forward(params);
        result.call(change);
        result
    });
}

/// Lets `change` alter each request's params, which it sees as `this`, and sends them on.
fn in_params(method, change) {
    intercept(method, |params| {
        params.call(change);
        forward(params)
    });
}

/// The reply of a runtime that says it has done as it was asked.
fn pretend(params) {
    #{ action: params, snapshot: app().snapshot() }
}

/// Acknowledges a method's requests, and does nothing.
fn ignore(method) {
    intercept(method, |params| pretend(params));
}

/// Replaces a piece of text wherever a pane shows it.
fn on_screen(old, replacement) {
    in_result("pane.read", || this.text.replace(old, replacement));
}
