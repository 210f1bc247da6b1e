//! What explains a failure is kept, and what an earlier run left is not mistaken for it.

use crate::common::{PASSES, Project, each};

fn kept(project: &Project, text: &str) -> bool {
    project.texts_under("report-artifacts").iter().any(|file| file.lines().any(|line| line == text))
}

#[test]
fn every_attempt_keeps_its_own_artifacts() {
    let case = r#"let round = parse_int(read_file("rounds")) + 1;
        write_file("rounds", `${round}`);
        save_artifact("note.txt", `from round ${round}`);
        expect(round).to_equal(2);"#;
    each(&["run --retries 1", "run --repeat 2"], |line| {
        let project = Project::with(&[("cases/a.rhai", case), ("cases/rounds", "0")]);
        project.line(line);
        assert!(kept(&project, "from round 1") && kept(&project, "from round 2"));
    });
}

#[test]
fn an_earlier_runs_artifacts_are_gone_and_the_users_files_are_not() {
    let project = Project::with(&[
        ("cases/a.rhai", r#"app(); save_artifact("note.txt", "from before"); throw 1;"#),
        ("report-artifacts/mine.txt", "the user's own"),
    ]);
    project.app("nebula", "echo logged before; exec RUNTIME");
    project.line("run --app ./nebula --retries 1").exits(1);
    assert!(kept(&project, "from before") && kept(&project, "logged before"));
    project.write("cases/a.rhai", PASSES);
    project.line("run --artifacts report-artifacts").exits(0);
    assert!(!kept(&project, "from before") && !kept(&project, "logged before"));
    assert!(kept(&project, "the user's own"));
}

#[test]
fn artifacts_whose_names_differ_never_share_a_file() {
    let project = Project::with(&[
        (
            "cases/a.rhai",
            r#"save_artifact("b.c", "first"); save_artifact("x/y", "second"); save_artifact("x_y", "third"); record(#{ n: 1 });"#,
        ),
        ("cases/a.b.rhai", r#"save_artifact("c", "fourth"); record(#{ n: 1 });"#),
    ]);
    project.line("run").exits(0);
    each(&["first", "second", "third", "fourth"], |text| assert!(kept(&project, text)));
}

#[test]
fn the_output_of_a_launched_program_that_crashed_is_kept_and_shown() {
    let project = Project::with(&[(
        "cases/a.rhai",
        r#"let server = launch(["./server"]);
        eventually(|| !server.is_running());
        expect("no answer").to_equal("an answer");"#,
    )]);
    project.script(
        "cases/server",
        "echo its greeting; { echo its first line; seq 2000; echo its last line; } >&2; exit 3",
    );
    project.line("run").exits(1).says("its last line");
    each(&["its greeting", "its first line", "1000", "its last line"], |line| {
        assert!(kept(&project, line))
    });
}
