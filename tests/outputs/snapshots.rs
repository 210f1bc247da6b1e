//! The terminal, JUnit and GitHub outputs in full, for the failures that users meet most.
//!
//! After a deliberate change, run with `INSTA_UPDATE=always` and review the diff.

use crate::common::{Project, Ran};

/// What differs from run to run, and what stands in for it.
const FILTERS: [(&str, &str); 6] = [
    (r" +\d+(\.\d+)? m?s\b", " [time]"),
    (r#"\b(time|timestamp|uuid|hostname)="[^"]*""#, r#"$1="[$1]""#),
    (r"\b(pid|port) \d+", "$1 [$1]"),
    (r"/\S*/\.tmp\w{6}\b", "[temp]"),
    (r"rhaiform \d+\.\d+\.\d+", "rhaiform [version]"),
    (r"(?m) +$", ""),
];

fn assert_snapshot(name: &str, output: &str) {
    insta::with_settings!({ filters => FILTERS, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, output);
    });
}

fn ordinary() -> Project {
    let project = Project::new();
    project.copy_to("tests/outputs/ordinary", "cases");
    project
}

fn transcript(ran: &Ran) -> String {
    format!(
        "exit code: {}\n--- stdout\n{}--- stderr\n{}",
        ran.code.unwrap(),
        ran.stdout,
        ran.stderr
    )
}

#[test]
fn the_terminal_of_a_red_run() {
    assert_snapshot("terminal_red", &transcript(&ordinary().run(&["run"])));
}

#[test]
fn the_terminal_of_a_green_run() {
    let project = ordinary();
    project.edit("cases/passes.rhai", "41", "42");
    assert_snapshot(
        "terminal_green",
        &transcript(&project.run(&["run", "--filter", "{passes,skips}"])),
    );
}

#[test]
fn the_terminal_of_a_run_that_cannot_start() {
    let project = ordinary();
    project.write("cases/suite.rhai", r#"order(["pases", "*"]);"#);
    assert_snapshot("terminal_cannot_run", &transcript(&project.run(&["run"])));
}

#[test]
fn junit() {
    let project = ordinary();
    project.run(&["run", "--junit", "junit.xml", "--platform", "linux-x86_64"]).exits(1);
    assert_snapshot("junit", &project.read("junit.xml"));
}

#[test]
fn github() {
    let project = ordinary();
    let ran = Ran::of(
        project
            .command(&["run", "--platform", "linux-x86_64"])
            .env("GITHUB_ACTIONS", "true")
            .env("GITHUB_WORKSPACE", project.root())
            .env("GITHUB_STEP_SUMMARY", project.write("summary.md", "")),
    );
    let annotations: Vec<_> =
        ran.exits(1).stdout.lines().filter(|line| line.starts_with("::")).collect();
    assert_snapshot("github_annotations", &annotations.join("\n"));
    assert_snapshot("github_summary", &project.read("summary.md"));
}
