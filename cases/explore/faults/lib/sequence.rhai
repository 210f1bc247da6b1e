//! For faults that show only in some state.

/// Passes a method's requests to `handler`, with their params and what they name as it was before:
/// its `window`, its `tab`, and for a pane its `path` in the layout.
fn with_state(method, handler) {
    intercept(method, |params| {
        let target = find(app().last_snapshot(), params);
        if target == () { forward(params) } else { handler.call(params, target) }
    });
}

/// Where `applies` says so, a request that succeeds is followed by the one that `extra` gives.
fn and_then(method, applies, extra) {
    with_state(method, |params, target| {
        let result = forward(params);
        if applies.call(params, target) {
            let request = extra.call(params, target, result);
            let ids = #{ window_id: target.window.id };
            let reply = app().try_request(request[0], ids + request[1]);
            if reply.ok { result.snapshot = reply.result.snapshot; }
        }
        result
    });
}

fn is_zoomed(tab) {
    tab.get("zoomed_pane_id") != ()
}

private fn find(snapshot, params) {
    for window in snapshot.windows.filter(|window| window.id == params.get("window_id")) {
        for tab in window.tabs {
            let path = if "pane_id" in params { path_to(tab.layout, params.pane_id) };
            if path != () || tab.index == params.get("tab_index") {
                return #{ window: window, tab: tab, path: path };
            }
        }
    }
}

private fn path_to(node, pane_id) {
    if node.type == "pane" { return if node.pane_id == pane_id { [] }; }
    for side in ["first", "second"] {
        let path = path_to(node[side], pane_id);
        if path != () { return [side] + path; }
    }
}
