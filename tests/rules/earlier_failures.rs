//! Rule 3: a later step never forgets an earlier failure.

use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::common::toy::{altered, toy_project};
use crate::common::{FAILS, PASSES, Project, Ran, each, wait_for};

const FAILS_FIRST: &str =
    r#"if !path_exists("tried") { write_file("tried", ""); throw "the first failure"; }"#;

#[test]
fn only_a_pass_cancels_a_failed_attempt() {
    let scripts = [
        format!(r#"{FAILS_FIRST} skip("later");"#),
        format!(r#"{FAILS_FIRST} known_failure("later"); {FAILS}"#),
        format!(r#"{FAILS_FIRST} each("n", [1], |n| skip("later"));"#),
        format!(r#"each("n", [path_exists("tried")], |n| {{ {FAILS_FIRST} }});"#),
    ];
    each(&scripts.each_ref(), |code| {
        let project = Project::with(&[("cases/a.rhai", code), ("cases/b.rhai", PASSES)]);
        let (ran, files) = project.with_every_output("run --retries 1");
        ran.exits(1).says("the first failure");
        assert_eq!(files.map(|text| text.contains("the first failure")), [true; 3]);
        assert_eq!(project.json("report.json")["summary"]["failed"], 1);
    });
}

#[test]
fn a_rerun_has_what_was_kept_from_running() {
    each(&[(r#"critical("a");"#, "run"), ("", "run --fail-fast")], |(suite, line)| {
        let project = Project::with(&[
            ("cases/suite.rhai", suite),
            ("cases/a.rhai", FAILS_FIRST),
            ("cases/b.rhai", FAILS),
        ]);
        project.line(line).exits(1);
        project.line("run --last-failed").exits(1);
        assert_eq!(project.verdicts(), ["a passed", "b failed"]);
    });
}

#[test]
fn a_rerun_repeats_the_seed_the_shell_and_the_tier() {
    let project = Project::with(&[
        ("cases/a.rhai", "record(#{ n: random() }); throw 1;"),
        ("cases/b.rhai", PASSES),
    ]);
    let drawn = |line| {
        project.line(line).exits(1);
        project.json("report.json")["cases"]["a"]["n"].take()
    };
    let first = drawn("run");
    assert_eq!(
        [drawn("run --last-failed"), drawn("run --last-failed")],
        [first.clone(), first.clone()]
    );
    assert_ne!(drawn("run --last-failed --seed 1000001"), first);

    let on_dash = r#"eventually(|| expect(app().pane().procs().processes[0].display_name).to_equal("bash"), 1);"#;
    project.write("cases/a.rhai", on_dash);
    project.line("run --shell dash").exits(1);
    project.line("run --last-failed").exits(1).says("dash");

    let project = Project::with(&[
        ("cases/suite.rhai", r#"tier("slow", ["a"]);"#),
        ("cases/a.rhai", FAILS),
        ("cases/b.rhai", PASSES),
    ]);
    project.line("run --tier slow").exits(1);
    project.line("run --last-failed").exits(1);
}

#[test]
fn a_rerun_sees_a_case_that_the_baseline_lacks() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    project.add_goldens("").line("run --update-golden").exits(0);
    project.write("cases/new.rhai", PASSES);
    project.line("run").exits(1);
    project.line("run --last-failed").exits(1);
}

#[test]
fn reports_of_red_runs_do_not_agree_on_green() {
    let project = Project::with(&[
        ("cases/a.rhai", "record(#{ n: 1 });"),
        ("cases/b.rhai", r#"skip("interrupted");"#),
    ]);
    project.add_goldens("").line("run --update-golden").exits(0);
    project.line("compare report.json report.json").exits(0);
    project.write("cases/a.rhai", "record(#{ n: 2 });");
    project.line("run").exits(1);
    project.line("compare report.json report.json").exits(1).says("conforms");
}

#[test]
fn a_merge_keeps_what_only_one_shard_found_wrong_with_its_suite() {
    let project = toy_project();
    project.line("run --shard 1/2 --output 1.json").exits(0);
    project.line("run --shard 2/2 --output 2.json").exits(0);
    project.line("merge 1.json 2.json").exits(0);
    project.line("run --shard 1/2 --output 1.json --app builtin").exits(2);
    project.line("merge 1.json 2.json").exits(2).says("never used");
}

#[test]
fn an_interrupted_hunt_reports_and_saves_its_findings() {
    each(&[Signal::SIGINT, Signal::SIGTERM], |signal| {
        let project = toy_project();
        altered(&project, &[("/repository/word/name", json!("wrong.toy"))]);
        // The sample shows the bug, so a later request with `<<[` comes after the finding.
        let watch = r#"while IFS= read -r line; do case $line in *'<<['*) touch seen;; esac; printf '%s\n' "$line"; done"#;
        project.script("watched", &format!("{watch} | ./subject"));
        let mut hunt = project.command(&[
            "hunt",
            "--subject",
            "./watched",
            "--seconds",
            "600",
            "--out",
            "found",
        ]);
        let hunt = hunt.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_for("the hunt to get past the sample", || project.path("seen").exists());
        kill(Pid::from_raw(hunt.id().cast_signed()), signal).unwrap();
        Ran::from(hunt.wait_with_output().unwrap()).exits(130).says("toy#/repository/word");
        assert!(project.texts_under("found").contains(&"if".into()));
    });
}

#[test]
fn the_runs_seed_is_a_hunts_seed_too() {
    let project = toy_project();
    let hunt =
        r#"record(#{ seed: matrix(["toy"], ["plain"]).hunt(oracle(), #{ seconds: 0.1 }).seed });"#;
    project.write("matrices/core.rhai", hunt);
    project.line("run --seed 41").exits(0);
    assert_eq!(project.json("report.json")["cases"]["core"]["seed"], 41);
}

#[test]
fn a_rerun_repeats_the_settings() {
    let case = r#"let settings = read_file(app().config_dir + "/pebrel_settings.txt");
        expect(settings).not.to_contain("scrollback_lines=7");"#;
    let project = Project::with(&[("cases/a.rhai", case)]);
    project.line("run --setting scrollback_lines=7").exits(1);
    project.line("run --last-failed").exits(1).says("scrollback_lines=7");
    project.line("run --last-failed --setting scrollback_lines=8").exits(0);
}
