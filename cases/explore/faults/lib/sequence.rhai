//! Helpers for faults that show only after some sequence of operations.

/// Like `intercept`, but the handler also gets the state of the request's target before the request:
/// its `window`, its `tab` and, for a pane, its `path` in the layout, such as `["second", "first"]`.
/// A request whose target is not found goes to the app unchanged.
fn intercept_with_state(method, handler) {
    intercept(method, |params| {
        let before = find_target(app().last_snapshot(), params);
        if before == () { forward(params) } else { handler.call(params, before) }
    });
}

/// Sends one more request to the window, and returns `result` with the snapshot after that request.
/// The app then seems to have done both things at once.
fn with_side_effect(result, window, method, params) {
    let reply = app().try_request(method, params + #{ window_id: window.id });
    if reply.ok { result.snapshot = reply.result.snapshot; }
    result
}

fn is_zoomed(tab) {
    tab.get("zoomed_pane_id") != ()
}

private fn find_target(snapshot, params) {
    for window in snapshot.windows.filter(|window| window.id == params.get("window_id")) {
        for tab in window.tabs {
            let path = if "pane_id" in params { path_to(tab.layout, params.pane_id) } else { () };
            if path != () || tab.index == params.get("tab_index") {
                return #{ window: window, tab: tab, path: path };
            }
        }
    }
}

/// The path to the pane, or `()` if it is not in this layout.
private fn path_to(layout, pane_id) {
    if layout.type == "pane" {
        return if layout.pane_id == pane_id { [] } else { () };
    }
    for side in ["first", "second"] {
        let path = path_to(layout[side], pane_id);
        if path != () { return [side] + path; }
    }
}
