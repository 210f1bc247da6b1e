//! Reports, the golden rules, `--update-golden` and `compare`.

use std::process::Command;

use serde_json::json;

use crate::common::{BINARY, Project, Ran, USES_APP, as_saved_on_windows};

const COMMON: &str =
    r#"{ "schema_version": 1, "required": { "cases.a.pinned": 1, "cases.b.status": "passed" } }"#;
const WHITELIST: &str = r#"{ "volatile": { "cases.*_ms": "time" },
    "cross_platform": { "platform": "machine", "cases.a.shell": "system" } }"#;

/// A project whose baseline has just been recorded.
fn project() -> Project {
    let project = Project::with(&[
        ("cases/suite.rhai", r#"goldens("../golden");"#),
        (
            "cases/a.rhai",
            r#"app(); record(#{ pinned: 1, list: [#{ x: 5 }], shell: "bash", deep: #{ t_ms: 7 } });"#,
        ),
        ("cases/b.rhai", USES_APP),
        ("golden/common.json", COMMON),
        ("golden/whitelist.json", WHITELIST),
    ]);
    project.app("nebula", "exec RUNTIME");
    run(&project, &[]).exits(0).says("there is no linux.json");
    run(&project, &["--update-golden"]).exits(0).says("updated golden/linux.json");
    project
}

fn run(project: &Project, flags: &[&str]) -> Ran {
    project.run(&[&["--app", "./nebula", "--platform", "linux-arm64"], flags].concat())
}

#[test]
fn a_baseline_is_the_flat_report_without_what_is_volatile() {
    let project = project();
    assert_eq!(
        project.json("golden/linux.json"),
        json!({
            "schema_version": 1, "platform": "linux",
            "cases.a.status": "passed", "cases.a.pinned": 1, "cases.a.list.0.x": 5, "cases.a.shell": "bash",
            "cases.b.status": "passed",
            "summary.total": 2, "summary.passed": 2, "summary.failed": 0, "summary.skipped": 0,
        })
    );
    assert_eq!(project.json("report.json")["build"]["commit"], "local");

    Ran::of(project.command(&["run", "--update-golden"]).env("GITHUB_SHA", "abc")).exits(0);
    assert_eq!(project.json("report.json")["build"]["commit"], "abc");
    assert!(!project.read("golden/builtin.json").contains("shell"));
}

#[test]
fn changed_missing_and_unexpected_fields_fail_but_volatile_ones_do_not() {
    let project = project();
    project.edit("cases/a.rhai", "t_ms: 7", "t_ms: 8");
    run(&project, &[]).exits(0);
    project.edit("cases/a.rhai", r#"x: 5 }], shell: "bash""#, r#"y: 5 }], shell: "zsh""#);
    run(&project, &[])
        .exits(1)
        .says(r#"cases.a.shell: expected "bash", found "zsh""#)
        .says("cases.a.list.0.x: missing")
        .says("cases.a.list.0.y: unexpected")
        .says("--update-golden");
    run(&project, &["--no-platform-golden"]).exits(0);
    run(&project, &["--filter", "b"]).exits(0);
    run(&project, &["--filter", "a"]).exits(1).lacks("summary.total");
}

#[test]
fn a_new_case_needs_recording_only_for_a_whole_run() {
    let project = project();
    project.write("cases/new.rhai", "app(); record(#{ x: 1 });");
    run(&project, &["--filter", "new"]).exits(0).says("not in the baseline yet: new");
    run(&project, &[]).exits(1).says("cases.new.x: unexpected");
}

#[test]
fn invariants_hold_on_every_run_and_an_update_never_hides_a_failure() {
    let project = project();
    let recorded = project.read("golden/linux.json");
    run(&project, &["--update-golden", "--filter", "a"]).exits(2).says("partial run");
    run(&project, &["--update-golden", "--no-platform-golden"]).exits(2);
    project.edit("cases/a.rhai", "pinned: 1", "pinned: true");
    run(&project, &["--no-platform-golden"]).exits(1).says("common.json: cases.a.pinned");
    run(&project, &["--update-golden"]).exits(1).says("refused after a failed invariant");
    project.write("cases/a.rhai", "throw 1;");
    run(&project, &["--update-golden"]).exits(1).says("refused after a failed case");
    assert_eq!(project.read("golden/linux.json"), recorded);
    Project::new().run(&["run", "--update-golden"]).exits(2).says("compiled-in");
}

#[test]
fn a_malformed_golden_stops_the_run_and_another_schema_fails_it() {
    let project = project();
    for file in ["golden/common.json", "golden/whitelist.json", "golden/linux.json"] {
        let good = project.read(file);
        for bad in ["", "[]", "[1, {}]", "[{}, {}]", &good[..good.len() / 2]] {
            project.write(file, bad);
            run(&project, &[]).exits(2).says(file);
        }
        project.write(file, good);
    }
    project.edit("golden/common.json", "\"schema_version\": 1", "\"schema_version\": 2");
    run(&project, &["--filter", "b"]).exits(1).says("schema_version: expected 2, found 1");
}

#[test]
fn compare_ignores_both_whitelist_groups_and_nothing_else() {
    let project = project();
    project.edit("cases/a.rhai", "bash", "pwsh");
    project
        .run(&["--app", "./nebula", "--platform", "windows-x86_64", "--output", "w.json"])
        .exits(0);
    let compare =
        |flags: &[&str]| project.run(&[&["--compare", "report.json", "w.json"], flags].concat());
    compare(&[]).exits(0).says("linux-arm64, windows-x86_64");
    compare(&["--platform", "x", "--output", "o", "--artifacts", "a", "--startup-timeout", "9.5"])
        .exits(0);
    compare(&["--update-golden"]).exits(2);
    compare(&["--no-platform-golden"]).exits(2);
    project.edit("w.json", "\"x\": 5", "\"x\": 6");
    compare(&[]).exits(1).says("w.json against report.json: cases.a.list.0.x: expected 5, found 6");
    project.edit("w.json", "\"pinned\": 1", "\"pinned\": 2");
    project.run(&["compare", "w.json", "w.json"]).exits(1).says("against common.json");
    project.run(&["compare", "w.json"]).exits(2);
    project.write("w.json", "{}");
    compare(&[]).exits(2).says("w.json");
}

#[test]
fn nebulas_own_golden_folder_is_found() {
    let common = r#"{ "schema_version": 1, "required": { "cases.boot.status": "theirs" } }"#;
    let project = Project::with(&[
        ("scripts/conformance/golden/common.json", common),
        ("scripts/conformance/golden/whitelist.json", WHITELIST),
    ]);
    project.script("nebula", &format!("exec '{BINARY}' builtin runtime \"$@\""));
    project.run(&["--app", "nebula", "--filter", "boot"]).exits(1).says("expected \"theirs\"");
    project
        .run(&["--compare", "report.json", "report.json"])
        .exits(1)
        .says("goldens: scripts/conformance/golden");
}

#[test]
fn files_saved_on_windows_give_the_same_verdict() {
    let project = project();
    project.write("copy.json", project.read("report.json"));
    let files = [
        "golden/common.json",
        "golden/whitelist.json",
        "golden/linux.json",
        "cases/suite.rhai",
        "copy.json",
    ];
    let saved = files.map(|file| (file, as_saved_on_windows(&project.read(file))));
    for form in 0..3 {
        for (file, forms) in &saved {
            project.write(file, &forms[form]);
        }
        run(&project, &[]).exits(0).says("common.json, linux.json");
        project.run(&["compare", "report.json", "copy.json"]).exits(0);
    }
}

#[test]
fn a_write_that_fails_or_is_killed_half_way_leaves_the_old_baseline_and_no_report() {
    let project = project();
    let before = project.read("golden/linux.json");
    project.write("cases/b.rhai", r#"app(); let s = ""; s.pad(100000, "x"); record(#{ s: s });"#);
    // Going over the limit on file size kills the process, or fails the write if that is ignored.
    for (trap, output) in
        [("", "report.json"), ("trap '' XFSZ;", "report.json"), ("trap '' XFSZ;", "/dev/null")]
    {
        let line = format!(
            r#"{trap} ulimit -c 0; ulimit -f 64; exec "$0" --app ./nebula --platform linux --update-golden --output {output}"#
        );
        let ran =
            Ran::of(Command::new("sh").args(["-c", &line, BINARY]).current_dir(project.root()));
        assert_eq!(ran.code, (!trap.is_empty()).then_some(2), "{}", ran.text());
        assert_eq!(project.read("golden/linux.json"), before);
        assert!(!project.path("report.json").exists());
    }
}
