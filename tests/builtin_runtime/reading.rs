//! `pane.read`, and what a pane's output tells the snapshot.

use serde_json::json;

use super::harness::{Home, Runtime, until};

#[test]
fn lines_are_physical_rows_from_the_bottom() {
    let runtime = Runtime::start();
    let read = |lines: u32| runtime.call("pane.read", json!({ "pane_id": 1, "lines": lines }));
    assert_eq!(read(3)["text"], "\n\n");
    assert_eq!(json!([read(120)["returned_lines"], read(120)["truncated"]]), json!([30, false]));

    runtime.run(1, "seq 600");
    let tail = read(3);
    assert!(tail["text"].as_str().unwrap().starts_with("599\n600\n"), "{tail}");
    assert_eq!(json!([tail["history_available"], tail["truncated"]]), json!([572, true]));
    assert_eq!(read(2000)["returned_lines"], 602);
}

#[test]
fn wrapped_rows_are_joined_and_tabs_survive() {
    let runtime = Runtime::start();
    let text = runtime.run(1, r"printf 'x'; printf '中%.0s' {1..70}; printf '\na\tb\n'");
    assert!(text.contains(&format!("\nx{}\na\tb\n", "中".repeat(70))), "{text}");
}

#[test]
fn the_screen_has_cells_with_widths_colours_and_styles() {
    let runtime = Runtime::start();
    runtime.run(1, r"printf '\033[2J\033[H\033[1;4;31m中\033[0;48;2;1;2;3me\314\201\033[m\n'");
    let screen =
        runtime.call("pane.read", json!({ "pane_id": 1, "screen": true }))["screen"].take();
    let row = screen["rows"][0].as_array().unwrap();
    assert_eq!(
        row[..2],
        [json!(["中", 2, -2, -258, 5]), json!(["e\u{301}", 1, -257, 0x010203, 0])]
    );
    assert_eq!(json!([screen["columns"], row.len(), screen["cursor"][1]]), json!([116, 115, 1]));
    assert_eq!(screen["palette"][196], json!([196, 0xff0000]));
}

#[test]
fn a_row_keeps_its_width_around_a_tab_and_a_half_erased_wide_character() {
    let runtime = Runtime::start();
    runtime.run(1, r"printf '\033[2J\033[H中a\tb\r\033[X\n'");
    let read = runtime.call("pane.read", json!({ "pane_id": 1, "screen": true }));
    let row = read["screen"]["rows"][0].as_array().unwrap();
    let glyphs: String = row.iter().map(|cell| cell[0].as_str().unwrap()).collect();
    assert_eq!(glyphs, format!("{:116}", "  a     b"));
}

#[test]
fn the_folder_follows_cd_and_passes_to_a_split() {
    let home = Home::new();
    let folder = home.folder("a b;%41中");
    let runtime = home.start(&[]);
    runtime.run(1, "cd a?b*");
    let pane = runtime.split(1, "top_bottom");
    assert!(runtime.run(pane, "pwd").contains(&folder));
    assert_eq!(runtime.tab(0)["panes"][0]["cwd"], folder);
}

#[test]
fn a_hidden_tab_shows_its_title_and_keeps_its_bell_until_seen() {
    let runtime = Runtime::start();
    runtime.new_pane("tab.new", json!({}));
    runtime.run(1, r"printf '\033]2;make\007\007'");
    let tab = until(|| runtime.tab(0), |tab| tab["bell"] == true);
    assert_eq!(tab["label"], "make");
    runtime.call("window.focus", json!({ "pane_id": 1 }));
    assert_eq!(runtime.tab(0)["bell"], false);
}
