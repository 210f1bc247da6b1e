//! `init`, `new` and `--watch`.

use std::fs::File;
use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::common::{Project, wait_for};

#[test]
fn a_new_project_passes_stays_clean_and_takes_a_new_case() {
    let project = Project::new();
    let git = |arguments: &[&str]| {
        Command::new("git").args(arguments).current_dir(project.root()).output().unwrap().stdout
    };
    project.run(&["init"]).exits(0);
    git(&["init"]);
    git(&["add", "."]);
    let status = git(&["status", "--porcelain"]);
    project.run(&["check"]).exits(0);
    project.run(&["run"]).exits(0).says("cases: 9 passed, 1 skipped").says("matrices: 1 passed");
    assert!(!status.is_empty() && git(&["status", "--porcelain"]) == status);

    project.run(&["new", "greeting"]).exits(0);
    let ran = project.run(&["run", "cases"]);
    let advice = ran
        .exits(1)
        .stdout
        .lines()
        .find_map(|line| line.split("record it with: rhaiform ").nth(1))
        .unwrap();
    project.run(&advice.split(' ').collect::<Vec<_>>()).exits(0);
    project.run(&["run", "cases"]).exits(0).says("10 passed");
}

#[test]
fn a_terminal_team_gets_the_cases_and_nothing_that_needs_node() {
    let project = Project::new();
    project.run(&["init", "--cases"]).exits(0).says("files in this folder\n").lacks("Node");
    let entries = std::fs::read_dir(project.root()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".github", ".gitignore", "README.md", "cases", "golden", "rhaiform.d.rhai"]);
    project.run(&["check"]).exits(0);
    let ran = project.run(&["run"]);
    ran.exits(0).says("cases: 9 passed, 1 skipped").says("agents: 19 passed").lacks("matrices");
}

#[test]
fn the_suites_of_a_new_project_are_strict() {
    let project = Project::new();
    project.run(&["init"]).exits(0);
    for suite in ["cases", "matrices"] {
        project.write(&format!("{suite}/empty.rhai"), "");
        project.run(&["run", suite, "--filter", "empty"]).exits(1).says("nothing was checked");
    }
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::with(&[("cases/echo.rhai", "// mine"), (".gitignore", "/target\n")]);
    project.run(&["init"]).exits(0).says("Kept your ./cases/echo.rhai").says("/report*.json");
    project.run(&["new", "Echo"]).exits(2).says("already exists");
    project.run(&["new", "../escape"]).exits(2);
    assert_eq!(
        [project.read("cases/echo.rhai"), project.read(".gitignore")],
        ["// mine", "/target\n"]
    );
    Project::new().run(&["new", "a"]).exits(2).says("rhaiform init");
}

#[test]
fn watch_reruns_what_a_saved_file_affects() {
    let project = Project::with(&[
        ("s/a.rhai", "import \"lib/m\" as m; print(\"ran a\");"),
        ("s/b.rhai", "read_file(\"data.txt\"); print(\"ran b\");"),
        ("s/lib/m.rhai", ""),
        ("s/data.txt", ""),
    ]);
    let log = File::create(project.path("log")).unwrap();
    let mut watch = project
        .command(&["run", "s", "--watch"])
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let mut rounds = 0;
    let mut next_round = || {
        rounds += 1;
        wait_for("the next round", || project.read("log").matches("Watching").count() >= rounds);
        let round = project.read("log").split("Watching").nth(rounds - 1).unwrap().to_owned();
        round.lines().filter_map(|line| line.trim().strip_prefix("ran ")).collect::<String>()
    };
    let mut reruns = vec![next_round()];
    for (file, text) in [
        ("s/lib/m.rhai", "// saved"),
        ("s/data.txt", "saved"),
        ("s/c.rhai", "print(\"ran c\");"),
        ("s/suite.rhai", "order([\"nosuch\"]);"),
        ("s/suite.rhai", "order([\"c\", \"*\"]);"),
    ] {
        project.write(file, text);
        reruns.push(next_round());
    }
    kill(Pid::from_raw(watch.id().cast_signed()), Signal::SIGINT).unwrap();
    assert_eq!(watch.wait().unwrap().code(), Some(130));
    assert_eq!(reruns, ["ab", "a", "b", "c", "", "cab"]);
}
