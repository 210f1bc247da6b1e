//! What stays green for the sake of released scripts, but warns, and is red in a strict run.

use crate::common::Project;
use crate::harness::{PASSES, USES_APP, each, passes};

#[track_caller]
fn script_warns(code: &str, words: &[&str]) {
    let project = Project::with(&[("cases/a.rhai", code), ("cases/b.rhai", PASSES)]);
    project.warns("run", &[words, &["cases/a.rhai:"]].concat());
}

#[test]
fn a_warning_is_in_every_output() {
    let project = Project::with(&[("cases/a.rhai", &format!("{PASSES}\neventually(|| []);"))]);
    let (ran, files) = project.with_every_output("run");
    ran.exits(0)
        .says("wait_for")
        .says("cases/a.rhai:2:")
        .says("::warning file=cases/a.rhai,line=2");

    let report = project.json("report.json");
    assert!(report["build"].to_string().contains("wait_for"), "{report}");
    assert_eq!(report["cases"]["a"]["status"], "passed");
    assert!(!report["cases"].to_string().contains("wait_for"), "goldens would see it: {report}");
    assert_eq!(files.map(|text| text.contains("wait_for")), [true; 3]);
    assert!(!project.read("junit.xml").contains("<failure"));
}

#[test]
fn a_strict_run_is_red_in_every_output() {
    let project = Project::with(&[("cases/a.rhai", "")]);
    each(
        &[("", "run --strict"), ("strict();", "run"), ("strict();", "run cases/a.rhai")],
        |(suite, line)| {
            project.write("cases/suite.rhai", suite);
            project.line(&format!("{line} --junit junit.xml")).exits(1);
            assert!(project.read("junit.xml").contains("<failure"));
            assert_eq!(project.json("report.json")["summary"]["failed"], 1);
        },
    );
    project.write("cases/a.rhai", PASSES);
    project.line("run --strict").exits(0).lacks("warning");
}

#[test]
fn the_suites_that_init_writes_are_strict() {
    let project = Project::new();
    project.line("init").exits(0);
    project.write("cases/echo.rhai", "");
    project.line("run cases/echo.rhai --no-platform-golden").exits(1).says("checked");
    project.write("matrices/core.rhai", "");
    project.line("run matrices").exits(1).says("checked");
}

#[test]
fn exit_with_zero_warns_and_names_skip() {
    each(&["exit();", "exit(0);", "fn leave() { exit(0); } leave();"], |exit| {
        script_warns(&format!("{PASSES} {exit} throw 1;"), &["skip"]);
    });
}

#[test]
fn a_script_that_checks_nothing_warns() {
    let scripts = [
        "",
        "// only a comment",
        "fn main() { expect(1).to_equal(2); }",
        "let test = || expect(1).to_equal(2);",
        "false",
        "let a = 1; a == 2",
        "for n in [] { expect(n).to_equal(2); }",
        "return; expect(1).to_equal(2);",
        r#"print("hello");"#,
    ];
    each(&scripts, |code| script_warns(code, &["checked"]));
}

#[test]
fn a_last_line_that_is_a_bare_false_warns_after_other_checks_too() {
    each(&["false", "1 == 2", "return false;"], |last| {
        script_warns(&format!("{PASSES}\n{last}"), &["false"])
    });
}

#[test]
fn a_check_that_nothing_calls_warns_beside_other_checks_too() {
    let uncalled = [
        "fn test_tabs() { throw 1; }",
        "fn main() { throw 1; } // main",
        "|| expect(1).to_equal(2);",
    ];
    each(&uncalled, |code| script_warns(&format!("{PASSES}\n{code}"), &["checked", "a.rhai:2:"]));
    passes("fn test_tabs() { expect(1).to_equal(1); } test_tabs();");
}

#[test]
fn a_suite_rhai_that_ends_early_warns() {
    each(&[r#"skip("not today");"#, "exit();", r#"requires("hologram.project");"#], |ending| {
        let declarations = format!(r#"{ending} goldens("never read");"#);
        Project::with(&[("cases/a.rhai", PASSES), ("cases/suite.rhai", &declarations)])
            .warns("run", &["suite.rhai:1:"]);
    });
}

#[test]
fn requiring_a_near_miss_warns_with_the_known_name() {
    let rows =
        [("pane.splt", "pane.split"), ("Pane.Split", "pane.split"), ("pane_split", "pane.split")];
    each(&rows, |(typed, known)| script_warns(&format!(r#"requires("{typed}");"#), &[known]));

    let unknown = r#"requires("hologram.project");"#;
    Project::with(&[("cases/a.rhai", unknown), ("cases/b.rhai", PASSES)])
        .line("run")
        .exits(0)
        .lacks("warning");
}

#[test]
fn a_suite_in_which_nothing_ran_warns() {
    each(&[r#"requires("hologram.project");"#, r#"skip("later");"#], |code| {
        Project::with(&[("cases/a.rhai", code), ("cases/b.rhai", code)]).warns("run", &["skipped"]);
    });
}

#[test]
fn eventually_warns_when_it_waited_for_nothing() {
    let attempts = [
        "panes.find(|p| p.id == 999)",
        "app().panes().filter(|p| p.id == 999)",
        r#"app().try_request("pane.read", #{ pane_id: 999 })"#,
        "|| false",
        r#"{ app().pane().text().contains("never"); () }"#,
    ];
    each(&attempts, |attempt| {
        script_warns(
            &format!("{USES_APP} let panes = app().panes(); eventually(|| {attempt});"),
            &["wait_for"],
        );
    });
}

#[test]
fn eventually_is_quiet_when_the_attempt_checked_or_changed_something() {
    let attempts =
        ["expect(1).to_equal(1)", "true", r#"{ app().pane().tab().rename("a"); }"#, "app().pane()"];
    each(&attempts, |attempt| passes(&format!("{USES_APP} eventually(|| {attempt});")));
}

#[test]
fn a_target_that_was_named_and_never_used_warns() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    project.app("nebula", "exec RUNTIME");
    let flags = [
        ("--subject", "./missing"),
        ("--oracle", "shiki"),
        ("--app", "./nebula"),
        ("--samples", "cases"),
    ];
    each(&flags, |(flag, target)| project.warns(&format!("run {flag} {target}"), &[flag]));
}

#[test]
fn a_target_that_one_suite_of_two_used_is_no_warning() {
    let project = Project::with(&[("one/a.rhai", USES_APP), ("two/a.rhai", PASSES)]);
    project.app("nebula", "exec RUNTIME");
    project.line("run one two --app ./nebula").exits(0).lacks("warning");
}

#[test]
fn a_platform_of_no_known_family_warns() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    each(&["linx-x86_64", "ubuntu", "x86_64-linux"], |platform| {
        project.warns(&format!("run --platform {platform}"), &["linux"]);
    });
    project.line("run --platform macos-arm64").exits(0).lacks("warning");
}

#[test]
fn the_run_says_which_shell_ran_and_warns_if_it_is_another() {
    let project = Project::with(&[("cases/a.rhai", USES_APP)]);
    project.line("run").exits(0).lacks("warning");
    each(&["nosuchshell", "/no/such/zsh"], |shell| {
        project
            .shell(&format!(r#"SHELL={shell} "$0" run"#))
            .exits(0)
            .says("warning")
            .says(shell)
            .says("shell: ");
        project.shell(&format!(r#"SHELL={shell} "$0" run --strict"#)).exits(1);
    });
}
