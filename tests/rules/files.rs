//! Rule 4: rhaiform replaces or removes only what it wrote itself.

use std::io::Write;
use std::process::Stdio;

use crate::common::toy::{grammar, toy_project};
use crate::common::{PASSES, Project, Ran, each, wait_for};

#[test]
fn a_command_line_that_does_not_parse_touches_no_file() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    project.line("run --junit junit.xml").exits(0);
    let before = [project.read("report.json"), project.read("junit.xml")];
    each(
        &[
            "--verison",
            "run --junit junit.xml --nosuch",
            "run --junit junit.xml --html cases/a.rhai",
        ],
        |line| {
            project.line(line).exits(2);
            assert_eq!([project.read("report.json"), project.read("junit.xml")], before);
        },
    );
}

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_own_kind() {
    let project = Project::with(&[("cases/a.rhai", PASSES), ("r", ""), ("j", ""), ("h", "")]);
    project.add_goldens("").line("run --update-golden").exits(0);
    for _ in 0..2 {
        project.line("run --output r --junit j --html h").exits(0);
    }
    let baseline = project.read("golden/builtin.json");
    let refused = [
        "--output golden/builtin.json",
        "--html cases/a.rhai",
        "--html cases/new.rhai",
        "--html cases",
        "--html j",
        "--junit r",
        "--output h",
    ];
    each(&refused, |flag| {
        project.line(&format!("run {flag}")).exits(2).says("refusing");
    });
    assert_eq!(
        [project.read("golden/builtin.json"), project.read("cases/a.rhai")],
        [baseline, PASSES.into()]
    );
}

#[test]
fn an_artifact_that_is_not_the_runs_own_stays() {
    let case = r#"app().describe(); save_artifact("note", "ours");"#;
    let project = Project::with(&[("cases/a.rhai", case), ("out/launch-1.log", "theirs")]);
    project.line("run --artifacts out").exits(0);
    project.write("out/a.note", "edited");
    project.line("run --artifacts out").exits(0);
    assert_eq!(
        [project.read("out/launch-1.log"), project.read("out/a.note")],
        ["theirs", "edited"]
    );
    assert!(project.texts_under("out").contains(&"ours".into()));
}

#[test]
fn a_known_failure_keeps_its_snapshot() {
    let case = r#"known_failure("x"); expect("the bug").to_match_snapshot("s");"#;
    let project = Project::with(&[("cases/a.rhai", case), ("cases/snapshots/a.s.txt", "right\n")]);
    project.line("run --update-snapshots").exits(0).says("1 known failure");
    assert_eq!(project.read("cases/snapshots/a.s.txt"), "right\n");
}

#[test]
fn two_values_for_one_snapshot_file_fail() {
    let snapshot = |value: &str, name: &str| {
        format!(r#"app().describe(); expect({value}).to_match_snapshot("{name}");"#)
    };
    let rows = [
        (snapshot("unique()", "s"), PASSES.into(), " --shell bash,dash"),
        (snapshot("1", "b.c"), snapshot("2", "c"), ""),
        (snapshot("1", "s") + snapshot("2", "S").as_str(), PASSES.into(), ""),
    ];
    each(&rows.each_ref(), |(a, other, flags)| {
        let project = Project::with(&[("cases/a.rhai", a), ("cases/a.b.rhai", other)]);
        project.line(&format!("run --update-snapshots{flags}")).exits(1).says("for another value");
    });
}

#[test]
fn a_snapshot_that_no_case_uses_is_named() {
    let project = Project::with(&[
        ("cases/a.rhai", r#"expect("x").to_match_snapshot("used");"#),
        ("cases/skips.rhai", r#"skip("not here");"#),
        ("cases/snapshots/a.used.txt", "x\n"),
        ("cases/snapshots/skips.s.txt", "x\n"),
    ]);
    project.line("run --strict").exits(0);
    each(&["a.old.txt", "gone.s.json"], |file| {
        let path = project.write(&format!("cases/snapshots/{file}"), "1\n");
        project.warns("run", &[file]);
        std::fs::remove_file(path).unwrap();
    });
}

#[test]
fn only_what_no_matrix_uses_is_left_over() {
    let matrix = |name| {
        format!(
            r#"expect(matrix(["{name}"], ["plain"]).committed("../fixtures").compare(subject()).rate).to_equal(1);"#
        )
    };
    let project = toy_project();
    for name in ["second", "third", "fourth"] {
        project.write(
            &format!("assets/grammars/{name}.json"),
            grammar().to_string().replace("source.toy", name),
        );
        project.write(&format!("testdata/samples/{name}.sample"), "if a\n");
    }
    project.write("matrices/core.rhai", matrix("toy") + matrix("second").as_str());
    project.write("matrices/other.rhai", matrix("third") + matrix("fourth").as_str());
    project.line("generate").exits(0);
    project.write("matrices/other.rhai", matrix("third"));
    project.write("matrices/suite.rhai", r#"tier("slow", ["other"]);"#);

    project
        .line("generate core --remove-left-over")
        .exits(0)
        .says("removed fixtures/fourth__fourth.json");
    project.line("generate core other --check").exits(0);
    project.line("run --tier slow").exits(0);
}

#[test]
fn a_table_replaces_only_a_table() {
    let project = toy_project();
    project.edit("matrices/core.rhai", ".compare", r#".documented("../README.md").compare"#);
    project.write("README.md", "# Mine\n");
    project.line("run --update").exits(2).says("left as it is");
    assert_eq!(project.read("README.md"), "# Mine\n");
}

#[test]
fn saving_again_from_the_repl_keeps_an_edit() {
    let project = Project::new();
    let mut repl = project.command(&["repl"]);
    let mut repl =
        repl.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut keyboard = repl.stdin.take().unwrap();
    keyboard.write_all(b"let n = 1;\n:save f.rhai\n").unwrap();
    wait_for("the first save", || project.path("f.rhai").exists());
    project.write("f.rhai", project.read("f.rhai") + "// my edit");
    keyboard
        .write_all(b"n == 1\n:save f.rhai\nshell::ready(app().pane())\n:save f.rhai\n")
        .unwrap();
    drop(keyboard);
    Ran::from(repl.wait_with_output().unwrap()).exits(0);

    let saved = project.read("f.rhai");
    assert!(
        saved.contains("// my edit\n") && saved.contains("expect(n == 1).to_be_true();"),
        "{saved}"
    );
    project.line("run f.rhai").exits(0);
}

#[test]
fn a_finding_takes_the_next_free_name() {
    let model = r#"at_start(|| perform("let nebula = start_app();"));
        operation("look", #{ rule: "There are no panes." }, |world| check("expect(nebula.panes()).to_be_empty();"));"#;
    let project = Project::with(&[("m.rhai", model), ("f.rhai", "mine")]);
    project
        .line("explore m.rhai --save f.rhai --jobs 1")
        .exits(1)
        .says("saved as f-2.rhai")
        .says("rhaiform run f-2.rhai");
    assert_eq!(project.read("f.rhai"), "mine");
    project.line("run f-2.rhai").exits(1).says("to be empty");
}
