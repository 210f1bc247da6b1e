//! Windows, tabs and splits, the sizes that they give PTYs, and closing them.

use serde_json::{Value, json};

use super::harness::{Runtime, is_running, until};

/// `rows columns`, as the pane's own PTY has them.
fn size(runtime: &Runtime, pane: u64) -> String {
    let text = runtime.run(pane, "stty size");
    text.trim_end().lines().nth_back(1).unwrap().to_owned()
}

fn leaf(pane: u64) -> Value {
    json!({ "type": "pane", "pane_id": pane })
}

#[test]
fn ptys_follow_splits_resizes_zoom_and_closes() {
    let runtime = Runtime::start();
    assert_eq!(size(&runtime, 1), "30 116");
    let right = runtime.split(1, "left_right");
    let below = runtime.split(right, "top_bottom");
    assert_eq!([1, right, below].map(|pane| size(&runtime, pane)), ["30 58", "15 58", "15 58"]);

    runtime.call("pane.resize", json!({ "pane_id": 1, "ratio": 0.7 }));
    runtime.call("pane.resize", json!({ "pane_id": below, "ratio": 0.75 }));
    assert_eq!([1, right, below].map(|pane| size(&runtime, pane)), ["30 81", "8 35", "22 35"]);
    assert_eq!(
        runtime.tab(0)["layout"],
        json!({
            "type": "split", "direction": "left_right", "ratio": 0.7, "first": leaf(1),
            "second": {
                "type": "split", "direction": "top_bottom", "ratio": 0.25,
                "first": leaf(right), "second": leaf(below),
            },
        })
    );

    runtime.call("pane.zoom", json!({ "pane_id": right, "zoomed": true }));
    assert_eq!(runtime.tab(0)["zoomed_pane_id"], right);
    assert_eq!(size(&runtime, right), "30 116");
    runtime.call("pane.close", json!({ "pane_id": below }));
    assert_eq!(runtime.tab(0).get("zoomed_pane_id"), None);
    assert_eq!(size(&runtime, right), "30 35");
}

#[test]
fn focus_goes_to_a_new_pane_and_from_a_closed_one_to_its_siblings_first_leaf() {
    let runtime = Runtime::start();
    let right = runtime.split(1, "left_right");
    let split = runtime.call("pane.split", json!({ "direction": "top_bottom" }));
    assert_eq!(split["action"], json!({ "window_id": 1, "source_pane_id": right, "pane_id": 3 }));
    assert_eq!(split["snapshot"]["windows"][0]["focused_pane_id"], 3);

    runtime.call("window.focus", json!({ "pane_id": 1 }));
    assert_eq!(runtime.tab(0)["focused_pane_id"], 1);
    let shell = runtime.await_program(1, "bash")["root_pid"].as_u64().unwrap();
    let closed = runtime.call("pane.close", json!({ "pane_id": 1 }));
    assert_eq!(closed["snapshot"]["windows"][0]["focused_pane_id"], right);
    assert_eq!(
        closed["snapshot"]["pane_lifecycles"],
        json!([{ "sequence": 1, "window_id": 1, "pane_id": 1, "event": "closed" }])
    );
    until(|| is_running(shell), |running| !running);
}

#[test]
fn the_active_tab_stays_active_as_others_move_and_close() {
    let runtime = Runtime::start();
    runtime.new_pane("tab.new", json!({}));
    runtime.new_pane("tab.new", json!({}));
    let order_and_active = |method, params| {
        let window = runtime.call(method, params)["snapshot"]["windows"][0].take();
        let tabs = window["tabs"].as_array().unwrap().iter();
        json!([tabs.map(|tab| &tab["focused_pane_id"]).collect::<Vec<_>>(), window["active_tab"]])
    };
    for (method, params, expected) in [
        ("tab.move", json!({ "tab_index": 2, "to_index": 1 }), json!([[1, 3, 2], 1])),
        ("tab.move", json!({ "tab_index": 0, "to_index": 1 }), json!([[3, 1, 2], 0])),
        ("tab.move", json!({ "tab_index": 2, "to_index": 0 }), json!([[2, 3, 1], 1])),
        ("tab.close", json!({ "tab_index": 0 }), json!([[3, 1], 0])),
        ("window.focus", json!({ "pane_id": 1 }), json!([[3, 1], 1])),
        ("pane.close", json!({ "pane_id": 1 }), json!([[3], 0])),
    ] {
        assert_eq!(order_and_active(method, params), expected);
    }
}

#[test]
fn a_name_is_trimmed_and_a_blank_one_clears_it() {
    let runtime = Runtime::start();
    for (given, name, label) in [(" 构建 ", json!("构建"), "构建"), (" ", json!(null), "bash")]
    {
        let renamed = runtime.call("tab.rename", json!({ "tab_index": 0, "name": given }));
        assert_eq!(renamed["action"]["name"], name);
        assert_eq!(runtime.tab(0)["label"], label);
    }
}

#[test]
fn a_second_window_has_64_bit_pane_ids_and_takes_focus_only_when_asked() {
    let runtime = Runtime::start();
    assert_eq!(runtime.new_pane("window.create", json!({})), (1 << 32) + 1);
    assert_eq!(runtime.new_pane("tab.new", json!({})), 2);
    runtime.call("window.focus", json!({ "window_id": 2 }));
    assert_eq!(runtime.new_pane("tab.new", json!({})), (1 << 32) + 2);
    let closed = runtime.call("window.close", json!({}));
    assert_eq!(closed["action"], json!({ "window_id": 2, "closed": true, "tabs_closed": 2 }));
    assert_eq!(runtime.snapshot()["windows"][0]["focused"], true);
}

#[test]
fn a_background_job_blocks_every_kind_of_close() {
    let runtime = Runtime::start();
    runtime.run(1, "sleep 300 & true");
    let tree = runtime.await_program(1, "sleep");
    let [shell, job] = [0, 1].map(|index| &tree["processes"][index]);
    assert_eq!(json!([shell["pid"], shell["parent_pid"]]), json!([tree["root_pid"], null]));
    assert_eq!(json!([job["parent_pid"], job["depth"]]), json!([shell["pid"], 1]));

    for (target, params) in [
        ("pane", json!({ "window_id": 1, "pane_id": 1 })),
        ("tab", json!({ "window_id": 1, "tab_index": 0 })),
        ("window", json!({ "window_id": 1 })),
    ] {
        let mut details = params.clone();
        details["target"] = target.into();
        let method = format!("{target}.close");
        assert_eq!(runtime.refused("confirmation_required", &method, params), details);
    }
    runtime.run(1, "kill %1; wait; ( while read; do :; done ) & true");
    runtime.call("window.close", json!({}));
}
