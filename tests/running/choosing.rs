//! The daily loop: picking cases, stopping early, updating goldens and comparing builds.

use crate::common::{FAILS, PASSES, Project, USES_APP};

fn project() -> Project {
    Project::with(&[
        ("cases/a.rhai", PASSES),
        ("cases/b.rhai", FAILS),
        ("cases/c.rhai", FAILS),
        ("cases/d.rhai", PASSES),
    ])
}

#[test]
fn last_failed_reruns_what_is_still_red() {
    let project = project();
    project.line("run").exits(1);
    project.write("cases/b.rhai", PASSES);
    project.line("run --last-failed").exits(1);
    assert_eq!(project.verdicts(), ["b passed", "c failed"]);
    project.write("cases/c.rhai", PASSES);
    project.line("run --last-failed").exits(0);
    assert_eq!(project.verdicts(), ["c passed"]);

    // With nothing red, as with no earlier run, all of it runs.
    project.line("run --last-failed").exits(0).says("4 passed");
    self::project().line("run --last-failed").exits(1).says("2 passed, 2 failed");
}

#[test]
fn last_failed_forgets_no_failure_that_has_not_passed_since() {
    for between in
        ["run --filter a", "run --fail-fast", "run --app ./missing", "run --last-failed --filter b"]
    {
        let project = project();
        project.line("run").exits(1);
        project.line(between);
        project.write("cases/b.rhai", PASSES);
        project.line("run --last-failed").exits(1).says("FAIL cases/c");
    }
}

#[test]
fn last_failed_reruns_the_script_of_a_variant_and_what_broke_the_goldens() {
    let project = Project::with(&[
        ("cases/a.rhai", r#"each("n", [1, 2], |n| expect(n).to_equal(1));"#),
        ("cases/b.rhai", "record(#{ n: 2 });"),
        ("cases/c.rhai", PASSES),
    ]);
    project.add_goldens(r#""cases.b.n": 1"#).line("run").exits(1);
    project.edit("cases/a.rhai", "[1, 2]", "[1]");
    project.line("run --last-failed").exits(1).says("cases.b.n");
    assert_eq!(project.verdicts(), ["a[1] passed", "b passed"]);
}

#[test]
fn fail_fast_stops_at_the_first_failure_in_any_suite() {
    let project = project();
    project.line("run --fail-fast").exits(1);
    assert_eq!(project.verdicts(), ["a passed", "b failed", "c skipped", "d skipped"]);
    project.write("later/a.rhai", r#"write_file("ran", "");"#);
    project.line("run cases later --fail-fast").exits(1);
    assert!(!project.path("later/ran").exists());
}

#[test]
fn exclude_leaves_cases_out_of_a_run_that_is_then_partial() {
    let project = project();
    project.add_goldens(r#""summary.total": 4, "cases.b.status": "passed""#);
    project.line("run --exclude b --exclude c*").exits(0);
    assert_eq!(project.verdicts(), ["a passed", "d passed"]);
    project.line("run --filter [ab] --exclude b").exits(0).says("1 passed");
    let listed = project.line("list --exclude [bc]").stdout;
    assert_eq!(Vec::from_iter(listed.split_whitespace()), ["cases", "a", "d"]);
    project.line("run --exclude *").exits(2);
    project.line("run --exclude [bc] --update-golden").exits(2);
}

#[test]
fn prove_filter_picks_a_case_or_a_fault() {
    let case = "expect(app().describe().protocol_version).to_equal(1);";
    let fault = |case, version| {
        format!(
            r#"caught_by("{case}"); intercept("runtime.describe", |params| forward(params) + #{{ protocol_version: {version} }});"#
        )
    };
    let project = Project::with(&[
        ("cases/one.rhai", case),
        ("cases/two.rhai", case),
        ("cases/untested.rhai", case),
        ("cases/faults/first.rhai", &fault("one", "2")),
        ("cases/faults/second.rhai", &fault("one", "3")),
        ("cases/faults/weak.rhai", &fault("two", "1, other: 1")),
    ]);
    project.line("prove --filter one").exits(0).says("2 of 2");
    project.line("prove --filter sec*").exits(0).says("1 of 1");
    project.line("prove --filter two").exits(1).says("SURVIVED");
    project.line("prove --filter untested").exits(1).says("UNTESTED");
    project.line("prove --filter nothing").exits(2);
}

#[test]
fn an_update_prints_what_changed() {
    let project =
        Project::with(&[("cases/a.rhai", "record(#{ kept: 1, changed: 1, removed: 1 });")]);
    project.add_goldens("").line("run --update-golden").exits(0);
    project.write("cases/a.rhai", "record(#{ kept: 1, changed: 2, added: 1 });");
    let ran = project.line("run --update-golden");
    ran.exits(0)
        .says("cases.a.changed")
        .says("cases.a.removed")
        .says("cases.a.added")
        .lacks("cases.a.kept");
}

#[test]
fn an_update_can_add_one_case_and_touches_no_other() {
    let project = Project::with(&[
        ("cases/a.rhai", "record(#{ n: 1 });"),
        ("cases/b.rhai", r#"skip("no");"#),
    ]);
    project.add_goldens("").line("run --update-golden").exits(0);
    project.write(
        "cases/new.rhai",
        r#"each("n", [1.5, 2], |n| record(#{ n: n, inner: #{ status: "passed" } }));"#,
    );
    project.write("cases/new.too.rhai", PASSES);
    project.edit("cases/a.rhai", "1", "2");
    project.line("run cases/new.rhai --update-golden").exits(0).says("cases.new[2].n");
    project.line("run --filter new.too --update-golden").exits(0);
    project.line("run").exits(1).says("cases.a.n");
    project.edit("cases/a.rhai", "2", "1");
    project.line("run").exits(0);
}

#[test]
fn compare_lists_cases_as_fixed_regressed_or_still_failing() {
    let project = project();
    project.write("cases/d.rhai", USES_APP);
    project.line("run --output old.json").exits(1);
    project.write("cases/a.rhai", FAILS);
    project.write("cases/b.rhai", PASSES);
    project.line("run --output new.json").exits(1);
    let ran = project.add_goldens("").line("compare old.json new.json");
    let words = Vec::from_iter(ran.exits(1).stdout.split_whitespace()).join(" ");
    for line in ["regressed a", "fixed b", "still failing c"] {
        assert!(words.replace(':', "").contains(line), "{}", ran.stdout);
    }

    let version = project.json("new.json")["build"]["app_version"].take();
    ran.says(version.as_str().unwrap());
    project.line("compare new.json new.json").exits(1);
}
