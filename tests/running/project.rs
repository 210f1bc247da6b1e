//! Which scripts a command runs, wherever it is typed.

use crate::common::{FAILS, PASSES, Project, Ran, each};

fn line_in(project: &Project, folder: &str, line: &str) -> Ran {
    let arguments = Vec::from_iter(line.split(' '));
    Ran::of(project.command(&arguments).current_dir(project.path(folder)))
}

#[test]
fn the_project_is_found_from_any_subfolder() {
    let project = Project::with(&[
        ("cases/own_case.rhai", FAILS),
        ("cases/lib/module.rhai", ""),
        ("docs/deep/note.txt", ""),
    ]);
    each(&["cases", "cases/lib", "docs/deep"], |folder| {
        line_in(&project, folder, "run").exits(1).says("the answer");
        line_in(&project, folder, "list").exits(0).says("own_case").lacks("ssh_loop");
    });
}

#[test]
fn every_command_finds_the_project() {
    let project = Project::with(&[("cases/own_case.rhai", "let = 1;"), ("docs/note.txt", "")]);
    let rows =
        [("check", 1), ("prove", 1), ("--platform linux-x86_64", 1), ("run --filter own*", 1)];
    each(&rows, |(line, code)| {
        line_in(&project, "docs", line).exits(code).says("own_case");
    });
}

#[test]
fn new_and_compare_use_the_project_from_a_subfolder() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    project.add_goldens(r#""cases.a.own": 1"#);
    project.line("run --output out/a.json").exits(1);
    line_in(&project, "out", "compare a.json a.json").exits(1).says("cases.a.own");
    line_in(&project, "out", "new added").exits(0);
    assert!(project.path("cases/added.rhai").exists());
}

#[test]
fn a_path_that_was_named_never_falls_back() {
    each(&["run cases", "run ./cases", "list cases", "prove cases"], |line| {
        Project::new().line(line).exits(2).says("cases").lacks("ssh_loop");
    });
}

#[test]
fn the_closing_line_says_that_the_compiled_in_cases_ran() {
    each(&["run --filter ssh_loop --filter boot", "--filter boot"], |line| {
        let ran = Project::new().line(line);
        let closing = ran.exits(0).stdout.lines().last().unwrap();
        assert!(closing.contains("compiled"), "{closing}");
    });
}
