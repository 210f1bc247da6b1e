//! Params that are refused, and targets that do not exist.

use serde_json::json;

use super::harness::Runtime;

#[test]
fn bad_params_are_refused_and_change_nothing() {
    let runtime = Runtime::start();
    let before = runtime.snapshot();
    let long = "x".repeat(32_769);
    for (method, params) in [
        ("window.focus", json!(null)),
        ("window.focus", json!([1, 1])),
        ("pane.read", json!({})),
        ("pane.read", json!({ "pane_id": "1" })),
        ("pane.read", json!({ "pane_id": -1 })),
        ("pane.read", json!({ "pane_id": 1, "lines": 0 })),
        ("pane.read", json!({ "pane_id": 1, "lines": 2001 })),
        ("pane.split", json!({ "direction": "right" })),
        ("pane.resize", json!({ "pane_id": 1, "ratio": 0.049 })),
        ("pane.resize", json!({ "pane_id": 1, "ratio": 0.951 })),
        ("pane.zoom", json!({ "pane_id": 1 })),
        ("tab.rename", json!({ "tab_index": 0, "name": "a\tb" })),
        ("tab.rename", json!({ "tab_index": 0, "name": "中".repeat(86) })),
        ("pane.prompt", json!({ "pane_id": 1, "text": "" })),
        ("pane.prompt", json!({ "pane_id": 1, "text": "a\nb" })),
        ("pane.prompt", json!({ "pane_id": 1, "text": long })),
        ("pane.paste", json!({ "pane_id": 1, "text": " \n" })),
        ("pane.paste", json!({ "pane_id": 1, "text": "a\u{1b}[201~" })),
        ("pane.send_key", json!({ "pane_id": 1, "key": "a" })),
        ("pane.send_key", json!({ "pane_id": 1, "key": "space" })),
        ("pane.send_key", json!({ "pane_id": 1, "key": "up", "repeat": 65 })),
        ("pane.send_key", json!({ "pane_id": 1, "key": "up", "modifiers": { "meta": true } })),
        ("pane.run", json!({ "pane_id": 1, "command": " " })),
        ("pane.run", json!({ "pane_id": 1, "command": "true", "timeout_ms": 86_400_001 })),
        ("pane.exec", json!({ "pane_id": 1, "argv": [] })),
        ("pane.exec", json!({ "pane_id": 1, "argv": [" "] })),
        ("pane.exec", json!({ "pane_id": 1, "argv": ["echo", "a\0"] })),
        ("pane.exec", json!({ "pane_id": 1, "argv": vec!["echo"; 257] })),
        ("pane.exec", json!({ "pane_id": 1, "argv": ["echo", "x".repeat(32_763)] })),
        ("pane.exec", json!({ "pane_id": 1, "argv": ["true"], "max_output_bytes": 0 })),
        ("pane.wait", json!({ "pane_id": 1, "state": "idle" })),
        ("pane.wait", json!({ "pane_id": 1, "state": "done", "timeout_ms": 1 })),
    ] {
        runtime.refused("invalid_params", method, params);
    }
    assert_eq!(runtime.snapshot(), before);
}

#[test]
fn targets_must_exist_and_suit_the_method() {
    let runtime = Runtime::start();
    for (code, method, params) in [
        ("target_not_found", "pane.read", json!({ "pane_id": 2 })),
        ("target_not_found", "pane.read", json!({ "pane_id": 1, "window_id": 2 })),
        ("target_not_found", "window.close", json!({ "window_id": 0 })),
        ("target_not_found", "tab.new", json!({ "window_id": 2 })),
        ("target_not_found", "tab.close", json!({ "tab_index": 1 })),
        ("target_not_found", "tab.move", json!({ "tab_index": 0, "to_index": 1 })),
        ("invalid_state", "pane.zoom", json!({ "pane_id": 1, "zoomed": true })),
        ("invalid_state", "pane.resize", json!({ "pane_id": 1, "ratio": 0.5 })),
        ("invalid_shell", "tab.new", json!({ "shell": "no-such-shell" })),
        ("invalid_shell", "window.create", json!({ "shell": "" })),
    ] {
        runtime.refused(code, method, params);
    }
    runtime.call("pane.zoom", json!({ "window_id": null, "pane_id": 1, "zoomed": false }));
}
