//! Rule 2: only the target's wrong answer can be expected.

use crate::common::toy::toy_project;
use crate::common::{FAILS, PASSES, Project, each, fails, passes};

const KNOWN: &str = r#"known_failure("the tray bug");"#;
const ABORT: &str = r#"exec(["sh", "-c", `kill -ABRT ${app().snapshot().process_id}`]);"#;

const MISTAKES: [&str; 8] = [
    r#"read_file("nosuch.txt")"#,
    r#"app().pane().resize(read_json("nosuch.json"))"#,
    r#"exec(["nosuchprog"])"#,
    r#"expect("10").to_be_above(5)"#,
    "app().snapshot().windwos",
    "app().panes()[7]",
    r#"parse_json("{")"#,
    "{ try { [][1] } catch (error) { throw error; } }",
];

#[test]
fn a_mistake_in_the_script_is_never_expected() {
    each(&MISTAKES, |mistake| {
        fails(&format!("{KNOWN} {mistake};")).says("the script's fault");
        fails(&format!("expect_error(|| {mistake});")).says("the script's fault");
    });
    fails(&format!("{KNOWN} expect(1); {FAILS}")).says("no matcher");
    fails(
        r#"let pane = app().pane(); app().restart(); expect_error("target_not_found", || pane.text());"#,
    );
}

#[test]
fn a_crash_a_hang_and_a_failed_clean_up_are_never_known() {
    let scripts = [
        format!("{KNOWN} {ABORT} {FAILS}"),
        format!("{KNOWN} {ABORT} eventually(|| app().describe() == 1);"),
        format!("{KNOWN} defer(|| {{ {ABORT} }}); {FAILS}"),
        format!("{KNOWN} timeout(0.2); loop {{}}"),
        format!("{KNOWN} defer(|| {FAILS}); {PASSES}").replace(";);", ");"),
        format!("defer(|| {{ {KNOWN} }}); {FAILS}"),
        format!(r#"{KNOWN} start_app(#{{ app: "/bin/false" }});"#),
    ];
    each(&scripts.each_ref(), |code| drop(fails(code)));
    let project = Project::with(&[("t.rhai", &format!("{KNOWN} start_app();"))]);
    project.line("run t.rhai --app /bin/false").exits(1);
}

#[test]
fn a_failed_comparison_and_a_refusal_can_be_known_or_expected() {
    let answers = [
        "expect(1).to_equal(2)",
        r#"expect(app().snapshot()).to_contain("key")"#,
        r#"app().request("pane.read", #{ pane_id: 999 })"#,
        "eventually(|| 1 == 2, 0.05)",
        r#"{ if true { throw "wrong"; } }"#,
    ];
    each(&answers, |answer| {
        Project::new().case(&format!("{KNOWN} {answer};")).0.exits(0).says("1 known failure");
        passes(&format!("expect_error(|| {answer});"));
    });
}

#[test]
fn a_breakdown_can_be_expected_only_by_its_code() {
    let project = toy_project();
    let crash = r#"|| highlighter("false").highlight("toy", "plain", "a")"#;
    project.case(&format!("expect_error({crash});")).0.exits(1).says("the target's fault");
    project.case(&format!(r#"expect_error("subject_crashed", {crash});"#)).0.exits(0);
}

#[test]
fn a_subject_that_answers_nothing_fails_whatever_is_held_or_known() {
    let held = r#"matrix(["toy"], ["plain"]).known_held("false", #{ toy: "broken" })"#;
    let scripts = [
        format!("expect({held}.compare(subject()).newly_held).to_be_empty();"),
        format!("{KNOWN} expect({held}.compare(subject()).held).to_be_empty();"),
        format!("{held}.hunt(subject(), #{{ seconds: 0.1 }});"),
    ];
    each(&scripts.each_ref(), |code| {
        let project = toy_project();
        project.write("matrices/core.rhai", code);
        project.line("run --subject false").exits(1);
    });
}
