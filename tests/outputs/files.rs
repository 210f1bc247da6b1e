//! Each output is this run's, whole, and where its reader looks for it.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::common::{FAILS, PASSES, Project, Ran, WARNS, each};

const FILES: &str = "--junit junit.xml --html page.html";

#[test]
fn no_output_of_an_earlier_run_can_pass_for_this_ones() {
    let mishaps = [
        ("run --app ./missing", ""),
        ("run no_such_folder", ""),
        ("run --filter nothing", ""),
        ("run --golden-dir cases", ""),
        ("run", "let = 1;"),
        ("merge missing.json", ""),
    ];
    each(&mishaps, |(line, suite)| {
        let project = Project::with(&[("cases/earlier_case.rhai", PASSES)]);
        project.line(&format!("run {FILES}")).exits(0);
        project.write("cases/suite.rhai", suite);
        project.line(&format!("{line} {FILES}")).exits(2);
        for file in ["report.json", "junit.xml", "page.html"] {
            let text = fs::read_to_string(project.path(file)).unwrap_or_default();
            assert!(!text.contains("earlier_case"), "{file} is the earlier run's");
        }
    });
}

#[test]
fn the_reports_of_an_earlier_run_of_two_suites_go_too() {
    let project = Project::with(&[("cases/a.rhai", PASSES), ("matrices/a.rhai", PASSES)]);
    project.line("run").exits(0);
    project.line("run --app ./missing").exits(2);
    assert!(
        !project.path("report.cases.json").exists()
            && !project.path("report.matrices.json").exists()
    );
}

#[test]
fn a_run_that_is_killed_leaves_no_green_junit() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    project.line("run --junit junit.xml").exits(0);
    project.write("cases/a.rhai", r#"exec(["sh", "-c", "kill -9 $PPID"]);"#);
    assert_eq!(project.line("run --junit junit.xml").code, None);
    assert!(!project.path("junit.xml").exists());
}

#[test]
fn trouble_in_the_second_suite_does_not_lose_the_junit_of_the_first() {
    let project = Project::with(&[
        ("one/first_case.rhai", FAILS),
        ("two/a.rhai", r#"write_file("../report.two.json/in_the_way", "");"#),
    ]);
    project.line("run one two --junit junit.xml").exits(2).says("report.two.json");
    assert!(project.read("junit.xml").contains("first_case"));
}

#[test]
fn four_runs_at_once_leave_each_output_whole() {
    let case = r#"let word = unique(); word.pad(3000, word);
        write_file("started/" + word.sub_string(0, 8), "");
        eventually(|| expect(sha256_tree("started", "*")).to_have_length(4), 60);
        for n in 0..60 { app().try_request("pane.read", #{ pane_id: 1, unknown: word.sub_string(n * 40) }); }"#;
    let project = Project::with(&[("cases/a.rhai", case)]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| project.line(&format!("run {FILES}")).exits(0).code);
        }
    });
    let trace = project.read("report-artifacts/trace.jsonl");
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let words: Vec<_> = lines
        .filter_map(|line| Some(line["params"]["unknown"].as_str()?[..8].to_owned()))
        .collect();
    assert_eq!((words.len(), BTreeSet::from_iter(&words).len()), (60, 1));
    assert_eq!(project.json("report.json")["summary"]["passed"], 1);
    roxmltree::Document::parse(&project.read("junit.xml")).unwrap();
}

#[test]
fn an_output_to_a_redirected_stream_is_appended() {
    let rows = [
        ("--output /dev/stdout --artifacts kept >>", "schema_version"),
        ("--output /dev/stdout >>", "schema_version"),
        ("--junit /dev/stdout >>", "<testsuites"),
        ("--junit /dev/stderr 2>>", "<testsuites"),
        ("--junit /dev/fd/3 3>>", "<testsuites"),
    ];
    each(&rows, |(flags, mark)| {
        let project = Project::with(&[("cases/a.rhai", PASSES), ("log.txt", "earlier lines\n")]);
        project.shell(&format!(r#""$0" run {flags} log.txt"#)).exits(0);
        let log = project.read("log.txt");
        assert!(log.starts_with("earlier lines\n") && log.contains(mark), "{log}");
    });
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_exit_2() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    each(
        &["docs", "docs --definitions", "completions bash", "list", "check", "run", "--help"],
        |line| {
            project.shell(&format!(r#""$0" {line} >/dev/full"#)).exits(2).lacks("panicked");
        },
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_cannot_be_written_is_exit_2() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    each(
        &["--junit /dev/full", "--html /dev/full", "--output /dev/full --artifacts kept"],
        |flags| {
            project.line(&format!("run {flags}")).exits(2).says("/dev/full");
        },
    );
}

/// Runs the project's `sub/cases` from `sub`, as a workflow step with a `working-directory` does.
fn under_github(project: &Project) -> Vec<String> {
    let mut command = project.command(&["run", "cases"]);
    command.current_dir(project.path("sub")).env("GITHUB_ACTIONS", "true");
    command.env("GITHUB_WORKSPACE", project.root());
    let ran = Ran::of(command.env("GITHUB_STEP_SUMMARY", project.write("summary.md", "")));
    ran.exits(1).stdout.lines().filter(|line| line.starts_with("::")).map(Into::into).collect()
}

#[test]
fn annotations_name_files_from_the_workspace() {
    let annotations =
        under_github(&Project::with(&[("sub/cases/a.rhai", FAILS), ("sub/cases/b.rhai", WARNS)]));
    for start in ["::error file=sub/cases/a.rhai,", "::warning file=sub/cases/b.rhai,"] {
        assert!(annotations.iter().any(|line| line.starts_with(start)), "{annotations:#?}");
    }
}

#[test]
fn annotations_and_the_summary_stay_within_githubs_limits() {
    let project = Project::new();
    for n in 0..60 {
        project
            .write(&format!("sub/cases/{n}.rhai"), r#"let s = ""; s.pad(15000, "<&é"); throw s;"#);
    }
    for annotation in under_github(&project) {
        assert!(annotation.splitn(3, "::").last().unwrap().chars().count() <= 4096);
    }
    let summary = project.read("summary.md");
    assert!(summary.len() <= 1 << 20 && summary.contains("60 failed"), "{} bytes", summary.len());
    assert_eq!(summary.matches("<pre>").count(), summary.matches("</pre>").count());
}

#[test]
fn junit_names_are_unique_and_failures_have_a_file_and_a_line() {
    let project = Project::with(&[
        ("one/cases/a.rhai", &format!("\n\n{FAILS}")),
        ("two/cases/a.rhai", PASSES),
    ]);
    project.line("run one/cases two/cases --junit junit.xml").exits(1);
    let xml = project.read("junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let names = cases.iter().map(|case| (case.attribute("classname"), case.attribute("name")));
    assert_eq!(BTreeSet::from_iter(names).len(), 2, "{xml}");
    assert_eq!(
        [cases[0].attribute("file"), cases[0].attribute("line")],
        [Some("one/cases/a.rhai"), Some("3")]
    );
    assert_eq!(cases[1].attribute("file"), Some("two/cases/a.rhai"));
}

#[test]
fn a_case_named_goldens_is_not_mistaken_for_the_check_of_the_goldens() {
    let project = Project::with(&[("cases/goldens.rhai", PASSES)]);
    project.add_goldens(r#""summary.total": 2"#).line("run --junit junit.xml").exits(1);
    let tests = project.junit_tests();
    assert_ne!(tests[0].0, tests[1].0);
}

#[test]
fn one_file_for_two_outputs_is_refused() {
    let project = Project::with(&[("cases/a.rhai", PASSES)]);
    each(&["--junit report.json", "--junit out --html ./out"], |flags| {
        project.line(&format!("run {flags}")).exits(2).says("two outputs");
    });
    project.line("run --junit /dev/null --html /dev/null").exits(0);
}
