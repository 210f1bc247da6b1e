//! `--retries` and `--repeat`.

use serde_json::json;

use crate::common::Project;

/// A suite whose case `b` fails in the rounds for which `fails` holds; `a` needs a fresh instance.
fn suite(fails: &str) -> Project {
    Project::with(&[
        (
            "s/a.rhai",
            r#"expect(app().panes()).to_have_length(1); app().pane().split("left_right");"#,
        ),
        (
            "s/b.rhai",
            &format!(
                r#"let round = parse_int(read_file("rounds")) + 1; write_file("rounds", `${{round}}`); if {fails} {{ throw "round " + round; }}"#
            ),
        ),
        ("s/rounds", "0"),
    ])
}

#[test]
fn a_case_that_passes_on_a_retry_is_flaky() {
    let project = suite("round < 3");
    project
        .run(&["run", "s", "--retries", "5", "--junit", "junit.xml"])
        .exits(0)
        .says("flaky b: passed on attempt 3")
        .says("(1 flaky)");
    let report = project.json("report.json");
    assert_eq!(
        (&report["build"]["attempts"], report["build"]["flaky"].as_object().unwrap().len()),
        (&json!(3), 1)
    );
    assert_eq!(
        report["cases"]["b"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["status", "duration_ms"]
    );
    assert!(project.read("junit.xml").contains("<flakyFailure"));
}

#[test]
fn retries_run_out() {
    let project = suite("true");
    project.run(&["run", "s", "--retries", "1"]).exits(1).lacks("flaky");
    assert_eq!(project.read("s/rounds"), "2");
}

#[test]
fn one_failure_among_repeats_fails_the_run_and_is_the_one_shown() {
    let project = suite("round == 2");
    project
        .run(&["run", "s", "--repeat", "4"])
        .exits(1)
        .says("b: failed 1 of 4 (25%)")
        .says("a: failed 0 of 4")
        .says("× round 2");
    assert_eq!(
        project.json("report.json")["build"]["failure_rates"],
        json!({ "a": 0.0, "b": 0.25 })
    );
    project.run(&["run", "s", "--repeat", "2"]).exits(0);
}
