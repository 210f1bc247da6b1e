//! `isolated()` and `--jobs`.

use serde_json::Value;

use crate::common::{FAILS, PASSES, Project, USES_APP};

fn isolated(cases: &[(&str, &str)]) -> Project {
    let project = Project::with(&[("cases/suite.rhai", "isolated();")]);
    for (name, code) in cases {
        project.write(&format!("cases/{name}.rhai"), code);
    }
    project
}

/// Code that ends only once another case has made this file.
fn after(file: &str) -> String {
    format!(r#"eventually(|| path_exists("{file}"), 60);"#)
}

#[test]
fn each_case_gets_its_own_app_with_any_number_of_jobs() {
    let spoils = format!("{USES_APP} app().window().new_tab();");
    let project = isolated(&[("a", &spoils), ("b", &spoils), ("c", &spoils)]);
    project.line("run --strict --jobs 1").exits(0);
    project.line("run --strict --jobs 2").exits(0);
    assert_eq!(project.temp().read_dir().unwrap().count(), 0);
    project.line("run --jobs 0").exits(2);
}

#[test]
fn cases_run_side_by_side_and_every_output_keeps_the_declared_order() {
    let project = isolated(&[
        (
            "first",
            &format!(r#"print("one"); app().describe(); {} print("two");"#, after("second.done")),
        ),
        (
            "second",
            &format!(
                r#"{} print("three"); app().snapshot(); write_file("second.done", ""); {FAILS}"#,
                after("third.done")
            ),
        ),
        ("third", &format!(r#"print("four"); write_file("third.done", ""); {PASSES}"#)),
    ]);
    let (ran, files) = project.with_every_output("run --jobs 3");
    assert_eq!(project.verdicts(), ["first passed", "second failed", "third passed"]);
    let places = ["one\n", "two\n", " first ", "three\n", " second ", "four\n", " third "]
        .map(|text| ran.exits(1).stdout.find(text).unwrap());
    assert!(places.is_sorted(), "{}", ran.stdout);
    assert_eq!(
        Vec::from_iter(project.junit_tests().into_iter().map(|(name, _)| name)),
        ["cases/first", "cases/second", "cases/third"]
    );
    assert!(["| first", "| second", "| third"].map(|row| files[2].find(row).unwrap()).is_sorted());

    let trace = project.read("report-artifacts/trace.jsonl");
    let lines =
        Vec::from_iter(trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let starts = lines.iter().filter(|line| line["event"] == "process_started");
    assert_eq!(Vec::from_iter(starts.map(|line| &line["case"])), ["first", "second"]);
}

#[test]
fn a_suite_that_is_not_isolated_runs_in_turn() {
    let project = Project::with(&[
        ("cases/a.rhai", &format!("{USES_APP} sleep(0.3); app().window().new_tab();")),
        ("cases/b.rhai", "expect(app().panes()).to_have_length(2);"),
    ]);
    project.line("run --jobs 4").exits(0);
}

#[test]
fn one_cases_memory_processes_and_crash_count_against_no_other() {
    let bystander = format!(
        r#"let server = launch(["sleep", "300"]); app(); write_file("ready", "");
        {} {} {} sleep(0.3);
        expect(server.is_running()).to_be_true(); {USES_APP}"#,
        after("hoarded"),
        after("crashed"),
        after("flooded"),
    );
    let culprit = |done: &str, code: &str| {
        format!(r#"{} defer(|| write_file("{done}", "")); {code}"#, after("ready"))
    };
    let project = isolated(&[
        ("bystander", &bystander),
        (
            "crashes",
            &culprit(
                "crashed",
                r#"exec(["sh", "-c", `kill -9 ${app().snapshot().process_id}`]); sleep(0.3);"#,
            ),
        ),
        ("floods", &culprit("flooded", r#"loop { launch(["sleep", "300"]); }"#)),
        ("hoards", &culprit("hoarded", "let a = []; a.pad(900000, 1); let b = a; a.map(|x| b);")),
    ]);
    project.line("run --jobs 4").exits(1).says("256 MiB").says("64 programs");
    assert_eq!(
        project.verdicts(),
        ["bystander passed", "crashes failed", "floods failed", "hoards failed"]
    );
}

#[test]
fn a_critical_script_ends_before_later_ones_start() {
    let project = isolated(&[("a", "sleep(0.3); throw 1;"), ("b", r#"write_file("ran", "");"#)]);
    project.write("cases/suite.rhai", r#"isolated(); critical("a");"#);
    project.line("run --jobs 2").exits(1);
    assert_eq!(project.verdicts(), ["a failed", "b skipped"]);
    assert!(!project.path("cases/ran").exists());
}

#[test]
fn an_interrupt_stops_every_job_and_still_reports() {
    let waits = |name| {
        format!(
            r#"app(); defer(|| write_file("{name}.cleaned", "")); write_file("{name}.ready", ""); sleep(600);"#
        )
    };
    let interrupts = format!(
        r#"{} {} exec(["sh", "-c", "kill -INT $PPID"]); sleep(600);"#,
        after("a.ready"),
        after("b.ready")
    );
    let project =
        isolated(&[("a", &waits("a")), ("b", &waits("b")), ("c", &interrupts), ("d", PASSES)]);
    project.line("run --jobs 3").exits(130);
    assert_eq!(project.verdicts(), ["a failed", "b failed", "c failed", "d skipped"]);
    assert!(project.path("cases/a.cleaned").exists() && project.path("cases/b.cleaned").exists());
    assert_eq!(project.temp().read_dir().unwrap().count(), 0);
}

#[test]
fn a_deep_script_has_as_much_stack_in_a_job() {
    let deep = format!("fn f() {{ {}f(){} }} f()", "1 + (".repeat(80), ")".repeat(80));
    isolated(&[("a", &deep), ("b", &deep)]).line("run --jobs 2").exits(1).says("limit of 128");
}
