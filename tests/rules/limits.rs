//! Inputs that are very large, or that could cost far more time or memory than they should.

use crate::common::{Project, each, fails, passes};

#[test]
fn ten_thousand_variants_of_one_label_each_get_a_name() {
    let code =
        r#"let same = []; same.pad(10000, "a"); each("n", same, |n| expect(n).to_equal("a"));"#;
    let project = Project::with(&[("t.rhai", code)]);
    project.line("run t.rhai").exits(0).says("t[a #10000]").says("10000 passed");
}

#[test]
fn what_a_script_and_its_variants_record_is_limited() {
    let code = r#"each("n", [1, 2, 3], |n| record(#{ text: repeat("x", 7000000) }));"#;
    let project = Project::with(&[("t.rhai", code)]);
    project.line("run t.rhai").exits(1).says("limit of 16 MiB");
    assert_eq!(project.verdicts(), ["t[1] passed", "t[2] passed", "t[3] failed"]);
}

#[test]
fn explore_launches_an_app_that_never_gets_ready_only_once() {
    let project = Project::new();
    project.script(
        "app",
        &format!("echo launched >>'{}'; exec sleep 600", project.path("log").display()),
    );
    project
        .line("explore --app ./app --seconds 600 --startup-timeout 0.5 --jobs 1")
        .exits(1)
        .says("not ready")
        .lacks("saved as");
    // The next walk may have begun before the first one's failure was seen.
    assert!(project.read("log").lines().count() <= 2, "{}", project.read("log"));
}

#[test]
fn a_check_that_starts_too_far_along_its_line_is_refused() {
    let long = format!(r#"let text = "{}";"#, "x".repeat(70_000));
    let checks = ["if text.len() != 70000 { throw 1; }", "expect(70000).to_equal(text.len());"];
    each(&checks, |check| {
        fails(&format!("{long} {check}")).says("t.rhai:1:1").says("limit of 65535 columns");
        passes(&format!("{long}\n{check}"));
    });
}
