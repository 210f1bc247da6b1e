//! Hunts against an adapter: xterm.js with a planted bug, and adapters that break down.

use std::fs::File;
use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use super::{findings, with_families, with_recording};
use crate::common::{Project, Ran, each, repository, wait_for};

/// Makes `./subject`, which is xterm.js behind a `sed` that changes each request.
fn plant(project: &Project, change: &str) {
    for file in
        ["package.json", "package-lock.json", "protocol.mjs", "unsettled.mjs", "xterm-js.mjs"]
    {
        project.copy_to(&format!("adapters/screens/{file}"), &format!("emulator/{file}"));
    }
    let mut install = Command::new("npm");
    install.args(["ci", "--prefer-offline", "--no-audit"]).current_dir(project.path("emulator"));
    Ran::of(&mut install).exits(0);
    project.script(
        "subject",
        &format!("tee -a requests | sed -u -E '{change}' | node emulator/xterm-js.mjs"),
    );
}

fn hunt(project: &Project, flags: &str) -> Ran {
    project.line(&format!("hunt screens --subject ./subject --seconds 0.3 --seed 1 {flags}"))
}

const IGNORES_ECH: &str = r"s/\\u001b\[[0-9]*X//g";
const WITH_ECH: &str = "\x1b[1mone\r\ntwo\x1b[1;1H\x1b[5X\x1b[m\tthree";

#[test]
fn a_finding_is_shrunk_named_drawn_saved_and_can_be_held() {
    let project = with_recording(WITH_ECH);
    plant(&project, IGNORES_ECH);
    let found = findings(hunt(&project, "--corpus corpus --json").exits(1));
    assert_eq!(Vec::from_iter(found.iter().map(|it| &it["name"])), ["ECH"]);
    assert_eq!(found[0]["input"], "x\x1b[1;1H\x1b[1X");
    assert_eq!(found[0]["sequences"], json!(["CUP", "ECH"]));
    assert_eq!(
        [&found[0]["columns"], &found[0]["rows"], &found[0]["held"]],
        [&json!(80), &json!(24), &json!(null)]
    );

    project.write("found/ech.rhai", "// The user's own.");
    hunt(&project, "--corpus corpus --out found")
        .exits(1)
        .says("  0 |     …|    |x    …|\n")
        .says("row 0, column 0: expected a blank; found \"x\"")
        .says("saved as found/ech-2.rhai");
    assert_eq!(project.read("found/ech.rhai"), "// The user's own.");
    // The built-in runtime gets ECH right.
    project.line("run found/ech-2.rhai").exits(0);

    let hold = |name: &str| {
        let known =
            format!(r#"export const KNOWN = #{{ "./subject": #{{ "{name}": "not yet" }} }};"#);
        project.write("cases/screen/lib/known.rhai", known);
        hunt(&project, "--corpus corpus")
    };
    hold("ECH").exits(0).says("held: ECH: not yet");
    hold("ECH + DECOM").exits(1);
}

#[test]
fn a_sound_terminal_has_no_findings_in_any_family() {
    let project = Project::new();
    plant(&project, "");
    project.line("hunt screens --subject ./subject --seconds 2").exits(0).says("0 findings; 0 of");
}

#[test]
fn a_held_cause_does_not_hide_another_and_ctrl_c_keeps_both() {
    let project = with_families(r#"erasing: ["\x1b[{column}X"], own: ["\x1b[{9|29}m"]"#);
    plant(&project, &format!(r"{IGNORES_ECH}; s/\[9m/[3m/g"));
    let known = r#"export const KNOWN = #{ "./subject": #{ ECH: "not yet" } };"#;
    project.write("cases/screen/lib/known.rhai", known);
    let mut command = project.command(&["hunt", "screens", "--subject", "./subject", "--json"]);
    command.args(["--seconds", "120", "--seed", "1"]);
    let mut child = command.stdout(File::create(project.path("printed")).unwrap()).spawn().unwrap();
    wait_for("many requests", || {
        std::fs::read_to_string(project.path("requests")).is_ok_and(|all| all.lines().count() > 300)
    });
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let printed = project.read("printed");
    let lines =
        printed.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let found = Vec::from_iter(lines.map(|it| json!([it["name"], it["held"]])));
    assert_eq!(found, [json!(["SGR 9", null]), json!(["ECH", "not yet"])]);
}

#[test]
fn a_cast_is_replayed_at_its_own_size_without_what_does_more_than_draw() {
    let project = with_families(r#"plain: ["a"]"#);
    plant(&project, IGNORES_ECH);
    let output = format!("\x1b]52;c;c2VjcmV0\x07\x1b[6n\x1b[8;1;1t{WITH_ECH}");
    let lines = [
        json!({ "version": 2, "width": 33, "height": 7 }),
        json!([0.1, "i", "typed"]),
        json!([0.2, "o", output]),
    ];
    project.write("corpus/a.cast", lines.map(|line| line.to_string()).join("\n"));
    let found = findings(hunt(&project, "--corpus corpus --json").exits(1));
    assert_eq!([&found[0]["name"], &found[0]["columns"]], [&json!("ECH"), &json!(33)]);
    let requests = project.read("requests");
    assert!(["]52", "[6n", "1t", "typed"].iter().all(|it| !requests.contains(it)), "{requests}");

    project.write("corpus/a.cast", "no header");
    hunt(&project, "--corpus corpus").exits(2).says("a.cast: its first line is not the header");
}

#[test]
fn a_crash_is_a_finding_that_only_an_entry_for_no_answer_holds() {
    let project = with_recording("a\x1b[3Pb");
    let example = repository("adapters/screens/example.mjs");
    let crashing = std::fs::read_to_string(example).unwrap();
    project.write(
        "own.mjs",
        crashing.replace("  try {", "  if (line.includes('P')) process.exit(3);\n  try {"),
    );
    project.script("subject", "exec node own.mjs");
    for (entry, code) in [("DCH", 1), ("DCH + no answer", 0)] {
        let known =
            format!(r#"export const KNOWN = #{{ "./subject": #{{ "{entry}": "not yet" }} }};"#);
        project.write("cases/screen/lib/known.rhai", known);
        hunt(&project, "--corpus corpus --json")
            .exits(code)
            .says("DCH + no answer")
            .says("exit code 3");
    }
}

#[test]
fn where_nothing_can_be_compared_it_says_so() {
    let rows = [
        (r#"a: ["a"]"#, "--subject false", "nothing could be compared"),
        (r#"a: ["a"]"#, "--subject ./missing", "there is no program `./missing`"),
        (r#"a: ["a"]"#, "--family b", "there is no family `b`"),
        ("a: []", "--json", "the family `a` is empty"),
        (r#"a: ["\x1b[{line}A"]"#, "--json", "has {line}, which means nothing"),
        (r#"a: ["\x1b["]"#, "--json", "has an unfinished sequence"),
    ];
    each(&rows, |(families, flags, words)| {
        with_families(families).line(&format!("hunt screens {flags}")).exits(2).says(words);
    });
    let project = Project::new();
    let mut without_node = project.command(&["hunt", "screens"]);
    Ran::of(without_node.env("PATH", "/nowhere"))
        .exits(2)
        .says("nothing could be compared")
        .says("Node.js");
}

#[test]
fn a_scripts_hunt_reaches_every_output() {
    let project = with_recording(WITH_ECH);
    plant(&project, IGNORES_ECH);
    let options =
        r#"families: #{ a: ["a"] }, subject: "./subject", corpus: "../corpus", seconds: 0.3"#;
    project.write("cases/hunt.rhai", format!("hunt_screens(#{{ {options} }});"));
    let ran = project.line("run cases/hunt.rhai --junit junit.xml --html page.html");
    ran.exits(1).says("the hunt has 1 new finding").says("row 0, column 0: expected a blank");
    assert!(project.read("junit.xml").contains("row 0, column 0: expected a blank"));
    assert!(project.read("page.html").contains(r#"["cursor","wrong-cell"]"#));
    assert!(project.read("report.json").contains(r#""name": "ECH""#));
    assert!(project.read("report-artifacts/hunt.ech.rhai").contains("pane.puppet()"));
}

#[test]
fn scripts_can_ask_the_oracle_for_a_screen() {
    let project = Project::new();
    project.passes(
        r#"let screen = expected_screen("abcdef\x1b[1;4H\x1b[8P\x1b[1;31m中", 10, 5);
        expect(screen.lines).to_equal(["abc中", "", "", "", ""]);
        expect(screen.cell(0, 3)).to_include(#{ width: 2, fg: "red", bold: true });
        expect(screen.cursor).to_equal(#{ row: 0, column: 5, visible: true });"#,
    );
    let refused = |code: &str, words: &str| drop(project.case(code).0.exits(1).says(words).text());
    refused(
        r#"expect(expected_screen("\u0301", 10, 5).lines).to_equal([]);"#,
        "a mark with no base",
    );
    // The two references agree on these, and real xterm does not.
    for (bytes, reason) in [
        (r"abcd\x1b[!p\x1b[ux", "a restore of the cursor after DECSTR"),
        (r"\x0e\x1b[!p\x1b7\x0e\x1b8\x1b)0x", "a restore of the cursor after DECSTR"),
        (r"\x1b[2;3H中\x1b[1;4H\x1b[4hij", "half a wide character"),
    ] {
        refused(
            &format!(r#"expect(expected_screen("{bytes}", 4, 5).lines).to_equal([]);"#),
            reason,
        );
    }
    refused(r#"expect(expected_screen("a", 0, 5).lines).to_equal([]);"#, "the size must be");
}
