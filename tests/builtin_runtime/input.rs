//! Typing, pasting and keys, as the program in the pane receives them.

use serde_json::json;

use super::harness::Runtime;

/// Leaves `cat` showing each byte that arrives, after the terminal `modes` have been set.
fn show_input(runtime: &Runtime, modes: &str) {
    runtime.prompt(1, &format!("stty raw -echo; printf '{modes}%s%s' rea dy:; cat -uvt"));
    runtime.await_text(1, "ready:");
}

#[test]
fn cjk_survives_although_the_runtime_has_no_locale() {
    let runtime = Runtime::start();
    let text = runtime.run(1, "word=漢字かな; echo \"<$word:${#word}>\"");
    assert!(text.contains("\n<漢字かな:4>\n"), "{text}");
}

#[test]
fn enter_is_held_until_the_screen_changes() {
    let runtime = Runtime::start();
    runtime.prompt(1, "stty -echo; echo rea''dy; read first; echo; read second; echo got=$first");
    runtime.await_text(1, "ready");

    runtime.prompt(1, "one");
    runtime.refused("input_in_progress", "pane.prompt", json!({ "pane_id": 1, "text": "lost" }));
    runtime.refused("input_in_progress", "pane.paste", json!({ "pane_id": 1, "text": "lost" }));
    runtime.call("pane.prompt", json!({ "pane_id": 1, "text": "+two", "submit": false }));
    runtime.call("pane.send_key", json!({ "pane_id": 1, "key": "enter" }));
    // The blank line that follows releases the Enter, which answers the second `read`.
    runtime.await_text(1, "got=one+two");
}

#[test]
fn a_paste_is_bracketed_with_its_line_ends_as_cr() {
    let runtime = Runtime::start();
    show_input(&runtime, "\\033[?2004h");
    runtime.call("pane.paste", json!({ "pane_id": 1, "text": "a\r\nb\n\tc" }));
    runtime.await_text(1, "ready:^[[200~a^Mb^M^Ic^[[201~^M");
}

#[test]
fn a_paste_is_refused_while_bracketed_paste_is_off() {
    let runtime = Runtime::start();
    show_input(&runtime, "");
    runtime.refused("unsafe_input_mode", "pane.paste", json!({ "pane_id": 1, "text": "lost" }));
    runtime.prompt(1, "next");
    runtime.await_text(1, "ready:next^M");
}

#[test]
fn keys_have_xterms_encodings() {
    let runtime = Runtime::start();
    show_input(&runtime, "");
    let mut expected = "ready:".to_owned();
    for (key, modifiers, shown) in [
        ("escape", json!({}), "^["),
        ("tab", json!({ "shift": true }), "^[[Z"),
        ("backspace", json!({}), "^?"),
        ("backspace", json!({ "control": true, "alt": true }), "^[^H"),
        ("left", json!({}), "^[[D"),
        ("end", json!({ "shift": true, "control": true }), "^[[1;6F"),
        ("page_down", json!({ "alt": true }), "^[[6;3~"),
        ("f2", json!({}), "^[OQ"),
        ("f11", json!({}), "^[[23~"),
        ("z", json!({ "control": true }), "^Z"),
    ] {
        runtime.call("pane.send_key", json!({ "pane_id": 1, "key": key, "modifiers": modifiers }));
        expected += shown;
    }
    runtime.await_text(1, &expected);
}

#[test]
fn arrows_follow_application_cursor_mode_and_repeat() {
    let runtime = Runtime::start();
    show_input(&runtime, "\\033[?1h");
    let sent = runtime.call("pane.send_key", json!({ "pane_id": 1, "key": "up", "repeat": 2 }));
    assert_eq!(sent["action"]["bytes_sent"], 6);
    runtime.await_text(1, "ready:^[OA^[OA");
}

#[test]
fn the_terminal_answers_queries() {
    let runtime = Runtime::start();
    show_input(&runtime, "\\033[9;1H\\033[6n\\033[c\\033]11;?\\007");
    runtime.await_text(1, "^[[9;1R^[[?6c^[]11;rgb:0000/0000/0000^G");
}

#[test]
fn a_pane_that_floods_and_never_reads_holds_up_nothing() {
    let runtime = Runtime::start();
    let other = runtime.new_pane("tab.new", json!({}));
    runtime.prompt(1, "stty raw -echo; yes fl''ood");
    runtime.await_text(1, "flood");
    let unread = json!({ "pane_id": 1, "text": "x".repeat(32_768), "submit": false });
    for _ in 0..8 {
        runtime.call("pane.prompt", unread.clone());
    }
    assert!(runtime.run(other, "echo al''ive").contains("alive"));
}

#[test]
fn input_that_is_never_read_is_refused_in_the_end() {
    let runtime = Runtime::start();
    runtime.prompt(1, "stty raw -echo; sleep 300");
    runtime.await_program(1, "sleep");
    let unread = json!({ "pane_id": 1, "text": "x".repeat(512), "submit": false });
    let refusal = (0..5000).map(|_| runtime.reply("pane.prompt", unread.clone()));
    let refusal = refusal.map(|mut reply| reply["error"].take()).find(|error| !error.is_null());
    assert_eq!(refusal.unwrap()["code"], "runtime_unavailable");
}
