//! Short ways to write the common kinds of fault.

/// Changes the result of every request for a method. Inside the closure, `this` is the result.
fn in_result(method, change) {
    intercept(method, |params| {
        let result = forward(params);
        result.call(change);
        result
    });
}

/// Changes the params of every request for a method. Inside the closure, `this` is the params.
fn in_params(method, change) {
    intercept(method, |params| {
        params.call(change);
        forward(params)
    });
}

/// A result that reports success for a request that was never sent.
fn pretend(params) {
    #{ action: params, snapshot: app().snapshot() }
}

/// Reports success for every request for a method, without sending any.
fn ignore(method) {
    intercept(method, |params| pretend(params));
}

/// Replaces a piece of text wherever a pane shows it.
fn on_screen(old, replacement) {
    in_result("pane.read", || this.text.replace(old, replacement));
}
