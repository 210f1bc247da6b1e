//! Autosave, the clean exit and cold restore.

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::harness::{Home, until};

fn save(home: &Home, version: u32, boot_attempts: u32) {
    let tabs = json!([{ "cwd": "/no/such/folder", "custom_name": "saved" }]);
    let session = json!({ "version": version, "boot_attempts": boot_attempts, "active_tab": 9, "tabs": tabs });
    home.write("session.json", session.to_string());
}

fn first_label(home: &Home, args: &[&str]) -> Value {
    home.start(args).tab(0)["label"].take()
}

#[test]
fn tabs_names_splits_and_folders_come_back_after_a_kill() {
    let home = Home::new();
    let (top, inner) = (home.path(""), home.folder("inner"));
    let runtime = home.start(&[]);
    runtime.call("tab.rename", json!({ "tab_index": 0, "name": "构建" }));
    let pane = runtime.split(1, "top_bottom");
    runtime.call("pane.resize", json!({ "pane_id": 1, "ratio": 0.3 }));
    runtime.run(pane, "cd inner");
    runtime.new_pane("tab.new", json!({ "shell": "/bin/bash" }));
    let before = runtime.snapshot();

    let saved = until(|| home.session(), |saved| saved["active_tab"] == 1);
    assert_eq!(json!([saved["version"], saved["clean_exit"]]), json!([4, false]));
    assert_eq!(saved["tabs"][1]["launch"]["program"], "/bin/bash");
    assert_eq!(
        saved["tabs"][0],
        json!({
            "cwd": inner, "custom_name": "构建", "color": null, "launch": { "kind": "default" },
            "layout": {
                "kind": "split", "axis": "top_bottom", "ratio_permille": 300,
                "first": { "kind": "pane", "cwd": top }, "second": { "kind": "pane", "cwd": inner },
            },
            "active_pane": 1,
        })
    );
    drop(runtime);

    let runtime = home.start(&[]);
    runtime.await_prompt(pane);
    let mut expected = before["windows"].clone();
    let ran = expected[0]["tabs"][0]["panes"][1].as_object_mut().unwrap();
    ran.remove("last_run");
    ran["state_change_seq"] = json!(1);
    assert_eq!(runtime.snapshot()["windows"], expected);
    assert!(runtime.run(pane, "stty size").contains("21 116"));
    until(|| home.session(), |now| *now == saved);
}

#[test]
fn each_way_out_is_clean_and_only_closing_tabs_empties_the_session() {
    for (way, tabs_left) in [("window.close", 1), ("signal", 1), ("tab.close", 0), ("exit", 0)] {
        let home = Home::new();
        let mut runtime = home.start(&[]);
        match way {
            "window.close" => assert_eq!(runtime.call(way, json!({}))["action"]["closed"], true),
            "tab.close" => drop(runtime.call(way, json!({ "tab_index": 0 }))),
            "signal" => runtime.signal(Signal::SIGINT),
            _ => drop(runtime.open("pane.prompt", json!({ "pane_id": 1, "text": way })).next()),
        }
        assert_eq!(runtime.await_exit(), Some(0), "{way}");
        assert_eq!(home.session()["clean_exit"], true, "{way}");
        assert_eq!(home.session()["tabs"].as_array().unwrap().len(), tabs_left, "{way}");
        assert!(!home.path("runtime.port").exists(), "{way}");
    }
}

#[test]
fn a_small_old_file_loads_and_a_vanished_folder_falls_back() {
    let home = Home::new();
    save(&home, 1, 2);
    let tab = home.start(&[]).tab(0);
    assert_eq!(json!([tab["label"], tab["panes"][0]["cwd"]]), json!(["saved", home.path("")]));
}

#[test]
fn flags_settings_and_unusable_files_prevent_a_restore() {
    let home = Home::new();
    for args in [["--working-directory", "."], ["--shell", "bash"]] {
        save(&home, 4, 0);
        assert_eq!(first_label(&home, &args), "bash");
    }
    save(&home, 5, 0);
    assert_eq!(first_label(&home, &[]), "bash");
    home.write("session.json", "{broken");
    assert_eq!(first_label(&home, &[]), "bash");

    save(&home, 4, 0);
    home.write("nebula_settings.txt", "\u{feff} Restore_Session = OFF\r\n");
    assert_eq!(first_label(&home, &[]), "bash");
}

#[test]
fn a_session_that_failed_three_times_is_set_aside() {
    let home = Home::new();
    save(&home, 4, 3);
    assert_eq!(first_label(&home, &[]), "bash");
    assert!(home.path("session.crashed.json").exists());
}
