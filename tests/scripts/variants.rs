//! `each`.

use crate::common::{Project, each, fails};

const ONE_FAILS: &str = r#"each("size", ["small", "huge", "odd", "large"], |size| {
    record(#{ letters: size.len() });
    if size == "odd" { skip("too odd"); }
    expect(size, "the size").not.to_equal("huge");
});"#;

fn project(code: &str) -> Project {
    Project::with(&[("cases/a.rhai", code)])
}

#[test]
fn each_variant_has_its_own_verdict_in_every_output() {
    let project = project(ONE_FAILS);
    let (ran, files) = project.with_every_output("run");
    ran.exits(1).says("2 passed, 1 failed, 1 skipped").says("title=cases/a[huge]");
    assert_eq!(
        project.verdicts(),
        ["a[small] passed", "a[huge] failed", "a[odd] skipped", "a[large] passed"]
    );
    let endings = Vec::from_iter(project.junit_tests().into_iter().map(|(_, ending)| ending));
    assert_eq!(endings, ["passed", "failure", "skipped", "passed"]);
    for text in files.iter().chain([&ran.stdout, &project.read("report-artifacts/trace.jsonl")]) {
        assert!(
            ["a[small]", "a[huge]", "a[odd]", "a[large]"].iter().all(|name| text.contains(name)),
            "{text}"
        );
    }
}

#[test]
fn goldens_hold_each_variant() {
    let project = project(&ONE_FAILS.replace(r#""huge", "#, ""));
    project.add_goldens(r#""cases.a[small].letters": 5"#).line("run --update-golden").exits(0);
    project.line("run").exits(0);
    project.edit("cases/a.rhai", r#", "large""#, "");
    project.line("run").exits(1).says("cases.a[large].status: missing");
    project.line("run --filter a").exits(1).says("cases.a[large]");
    project.edit("cases/a.rhai", "size.len()", "0");
    project.line("run --no-platform-golden").exits(1).says("cases.a[small].letters");
}

#[test]
fn names_stay_distinct_whatever_the_values() {
    let project = project(
        r#"each("value", [1, "1", 1, #{ name: "named" }, [1], (), "", "a.b", "a\nb", "../up"], |value| {
            expect(1).to_equal(1);
            save_artifact("value", `<${to_json(value)}>`);
        });
        each("outer", ["x", "y"], |outer| each("inner", [1, 2], |inner| expect(inner).to_be_above(0)));"#,
    );
    project
        .add_goldens("")
        .line("run --strict --update-golden")
        .exits(0)
        .says("14 passed")
        .says("a[named]")
        .says("a[y][2]");
    assert_eq!(project.verdicts().len(), 14);
    project.line("run --strict").exits(0);
    assert_eq!(
        project.texts_under("report-artifacts").iter().filter(|text| text.starts_with('<')).count(),
        10
    );
}

#[test]
fn nothing_around_a_failed_variant_hides_it() {
    let failing = r#"each("n", [1], |n| expect(n).to_equal(2))"#;
    let scripts = [
        format!(r#"{failing}; skip("later");"#),
        format!("{failing}; exit();"),
        format!("try {{ {failing}; }} catch {{}}"),
        format!(r#"{failing}; known_failure("too late"); throw 1;"#),
        r#"each("n", [1], |n| expect(n).to_equal(1)); throw 1;"#.to_owned(),
        r#"each("n", [1], |n| { defer(|| exit(1)); });"#.to_owned(),
        r#"each("n", [1], |n| expect(n));"#.to_owned(),
        r#"expect(1); each("n", [1], |n| expect(n).to_equal(1));"#.to_owned(),
        r#"each("n", [1], || 1);"#.to_owned(),
    ];
    each(&scripts.each_ref(), |code| {
        project(code).line("run").exits(1).lacks("panicked");
    });
}

#[test]
fn variants_that_check_nothing_fail() {
    let scripts = [
        r#"each("n", [], |n| expect(n).to_equal(1));"#,
        r#"each("n", [1], |n| n == 2);"#,
        r#"each("n", [1], |n| ());"#,
    ];
    each(&scripts, |code| _ = project(code).line("run").exits(1).says("checked"));
}

#[test]
fn a_variant_that_runs_out_of_time_does_not_stop_the_rest() {
    let project = project(
        r#"timeout(2); each("seconds", [60, 0], |seconds| { sleep(seconds); expect(1).to_equal(1); });"#,
    );
    project.line("run").exits(1).says("timed out after 2 s");
    assert_eq!(project.verdicts(), ["a[60] failed", "a[0] passed"]);
}

#[test]
fn retries_and_repeats_follow_a_variant_by_name() {
    // The first round has a variant that the second lacks.
    let code = r#"let is_first = !path_exists("ran"); write_file("ran", "");
        each("n", if is_first { [0, 1, 2] } else { [1, 2] }, |n| expect(is_first && n == 1).to_be_false());"#;
    project(code).line("run --retries 1").exits(0).says("flaky a[1]").lacks("flaky a[2]");
    project(code).line("run --repeat 2").exits(1).says("a[1]: failed 1 of 2");
}

#[test]
fn a_failed_variant_of_a_critical_script_stops_the_suite() {
    let project = project(ONE_FAILS);
    project.write("cases/suite.rhai", r#"critical("a");"#);
    project.write("cases/b.rhai", "throw 1;");
    project.line("run").exits(1);
    assert_eq!(project.verdicts()[4], "b skipped");
}

#[test]
fn a_fault_is_caught_by_any_variant_or_by_a_named_one() {
    let project = project(
        r#"each("key", ["protocol", "protocol_version"], |key| expect(app().describe()[key], key).not.to_equal(()));"#,
    );
    let fault = |case| {
        format!(
            r#"caught_by("{case}"); intercept("runtime.describe", |params| forward(params) + #{{ protocol_version: () }});"#
        )
    };
    for (case, code) in
        [("a", 0), ("a[protocol_version]", 0), ("a[protocol]", 1), ("a[no such]", 1)]
    {
        project.write("cases/faults/f.rhai", fault(case));
        project.line("prove").exits(code);
    }
}

#[test]
fn a_variant_is_refused_in_a_defer() {
    fails(r#"defer(|| each("n", [1], |n| sleep(7)));"#).says("defer");
}

#[test]
fn a_variant_never_takes_the_name_of_a_script() {
    let project = project(r#"each("n", [1], |n| expect(n).to_equal(2));"#);
    project.write("cases/a[1].rhai", "expect(1).to_equal(1);");
    project.line("run").exits(1);
    assert_eq!(project.verdicts(), ["a[1 #2] failed", "a[1] passed"]);
}
