//! `known_failure`, `only_on` and `timeout`: what a case says about itself.

use crate::common::{FAILS, PASSES, Project, each, fails, passes};

const KNOWN: &str = r#"known_failure("the tray bug");"#;

fn project() -> Project {
    Project::with(&[("cases/a.rhai", &format!("{KNOWN} {FAILS}")), ("cases/b.rhai", PASSES)])
}

#[test]
fn a_known_failure_is_green_and_named_in_every_output() {
    let project = project();
    let (ran, files) = project.with_every_output("run --strict");
    ran.exits(0).says("1 known failure").says("the tray bug").lacks("::error");
    assert_eq!(files.map(|text| text.contains("the tray bug")), [true; 3]);
    // Nebula's runner knows three statuses.
    assert_eq!(project.verdicts(), ["a skipped", "b passed"]);
    assert_eq!(project.junit_tests()[0].1, "skipped");
}

#[test]
fn only_a_failure_of_the_target_after_the_call_is_known() {
    let scripts = [
        format!("{KNOWN} {PASSES}"),
        KNOWN.to_owned(),
        format!("{FAILS} {KNOWN}"),
        format!("expect(1); {KNOWN} {FAILS}"),
        format!(
            r#"exec(["sh", "-c", `kill -9 ${{app().snapshot().process_id}}`]); {KNOWN} {FAILS}"#
        ),
        format!("{KNOWN} mispelt();"),
        format!("{KNOWN} app().pane().resiez(1);"),
        format!(r#"{KNOWN} import "lib/missing" as missing;"#),
        format!(r#"{KNOWN} start_app(#{{ setings: 1 }});"#),
        format!("{KNOWN} defer(|| mispelt()); {FAILS}"),
        format!(r#"known_failure(""); {FAILS}"#),
        format!(r#"each("n", [1], |n| {{ {PASSES} }}); {KNOWN} {PASSES}"#),
    ];
    each(&scripts.each_ref(), |code| {
        Project::with(&[("t.rhai", code), ("u.rhai", PASSES)]).line("run .").exits(1);
    });
}

#[test]
fn an_app_that_never_starts_is_no_known_failure() {
    let project = Project::with(&[("t.rhai", &format!("{KNOWN} app();")), ("u.rhai", PASSES)]);
    project.script("nebula", "exit 3");
    project.line("run . --app ./nebula").exits(1);
}

#[test]
fn a_known_failure_may_be_of_one_variant() {
    let code = format!(
        r#"each("n", [1, 2, 3], |n| {{ if n == 2 {{ {KNOWN} }} expect(n).not.to_equal(2); }});"#
    );
    let project = Project::with(&[("cases/a.rhai", &code)]);
    project.line("run --strict").exits(0);
    assert_eq!(project.verdicts(), ["a[1] passed", "a[2] skipped", "a[3] passed"]);
}

#[test]
fn a_known_failure_blocks_no_update_and_stops_nothing() {
    let project = project();
    project.add_goldens(r#""cases.a.status": "passed", "summary.failed": 0"#);
    project.line("run --update-golden --fail-fast --retries 2").exits(0).lacks("attempt");
    assert_eq!(project.verdicts(), ["a skipped", "b passed"]);
    project.line("run").exits(0).says("builtin.json");
    project.line("run cases/a.rhai --strict").exits(0);

    project.write("cases/b.rhai", format!("{KNOWN} {FAILS}"));
    project.line("run").exits(1).says("cases.b.status");
}

#[test]
fn a_known_failure_catches_no_fault() {
    let project = Project::with(&[
        ("cases/a.rhai", &format!("app().describe(); {KNOWN} {FAILS}")),
        (
            "cases/faults/f.rhai",
            r#"caught_by("a"); intercept("runtime.describe", |params| forward(params) + #{ a: 1 });"#,
        ),
    ]);
    project.line("prove").lacks("1 of 1 fault caught");
}

#[test]
fn only_on_skips_elsewhere_and_refuses_a_misspelt_family() {
    passes(&format!(
        r#"expect(platform()).to_equal("{}"); only_on(platform()); only_on("windows", platform());"#,
        std::env::consts::OS
    ));
    let project = Project::with(&[
        ("cases/a.rhai", r#"only_on("windows"); throw 1;"#),
        ("cases/b.rhai", PASSES),
    ]);
    let (ran, files) = project.with_every_output("run --strict");
    ran.exits(0).says("only on windows");
    assert_eq!(files.map(|text| text.contains("only on windows")), [true; 3]);
    each(&[r#""linx""#, r#"platform(), "mac""#, "[]", ""], |families| {
        drop(fails(&format!("only_on({families});")))
    });
}

#[test]
fn a_case_sets_its_own_time_limit_and_no_other() {
    let project = Project::with(&[
        ("cases/a.rhai", "timeout(0.2); sleep(60);"),
        ("cases/b.rhai", &format!("timeout(60); sleep(1.5); {PASSES}")),
        ("cases/c.rhai", "sleep(60);"),
        ("cases/d.rhai", "loop { timeout(0.5); sleep(0.1); }"),
    ]);
    project
        .line("run --timeout 1")
        .exits(1)
        .says("after 0.2 s")
        .says("after 1 s")
        .says("after 0.5 s");
    assert_eq!(project.verdicts(), ["a failed", "b passed", "c failed", "d failed"]);
    each(&["0", "-1", r#""5""#, "0.0 / 0.0", "1e300"], |limit| {
        fails(&format!("timeout({limit});")).lacks("panicked");
    });
    fails("defer(|| { timeout(60); sleep(7); });");
    passes(&format!("timeout(9223372036854775807); {PASSES}"));
}

#[test]
fn what_a_case_says_of_itself_is_refused_in_suite_rhai() {
    each(&[KNOWN, r#"only_on("windows");"#, "timeout(1);"], |call| {
        let project = Project::with(&[("cases/a.rhai", PASSES), ("cases/suite.rhai", call)]);
        project.line("run").exits(2).says("only in a case");
    });
}
