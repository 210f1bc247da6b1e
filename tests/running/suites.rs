//! Which scripts run, and in what order.

use crate::common::{PASSES, Project};

fn project(declarations: &str) -> Project {
    let project = Project::with(&[("cases/suite.rhai", declarations)]);
    for name in ["boot", "close", "echo", "slow", ".hidden", "lib/helper"] {
        project.write(&format!("cases/{name}.rhai"), PASSES);
    }
    project
}

#[track_caller]
fn ran(project: &Project, arguments: &[&str]) -> String {
    project.run(&[&["run"], arguments].concat()).exits(0);
    let report = project.json("report.json");
    Vec::from_iter(report["cases"].as_object().unwrap().keys().cloned()).join(" ")
}

#[test]
fn order_tiers_paths_and_filters_choose_the_scripts() {
    assert_eq!(ran(&project(""), &[]), "boot close echo slow");
    let project =
        project(r#"order(["echo", "*", "close"]); tier("main", ["slow"]); critical("boot");"#);
    assert_eq!(ran(&project, &[]), "echo boot close");
    assert_eq!(ran(&project, &["--tier", "main"]), "echo boot slow close");
    assert_eq!(ran(&project, &["cases/close.rhai", "cases/slow.rhai"]), "slow close");
    assert_eq!(ran(&project, &["--filter", "c*", "--filter", "echo"]), "echo close");
    project.write("cases/echo.rhai", "//! Says hello.\nthrow 1;");
    let listed = project.run(&["list"]);
    let words = Vec::from_iter(listed.exits(0).stdout.split_whitespace()).join(" ");
    assert_eq!(words, "cases echo Says hello. boot [critical] slow [tier main] close");
}

#[test]
fn a_critical_failure_skips_the_rest() {
    let project = project(r#"critical("boot");"#);
    project.write("cases/boot.rhai", "throw 1;");
    project.run(&["run"]).exits(1);
    let report = project.json("report.json");
    assert_eq!(report["cases"]["echo"]["reason"], "dependency_boot_failed");
    assert_eq!(
        report["summary"],
        serde_json::json!({ "total": 4, "passed": 0, "failed": 1, "skipped": 3 })
    );
}

#[test]
fn nothing_to_run_is_never_a_pass() {
    let project = project(r#"tier("main", ["slow"]);"#);
    project.write("empty/readme", "");
    for (arguments, cause) in [
        (&["--filter", "ecoh"][..], "did you mean `echo`?"),
        (&["--filter", "slow"], "add --tier main"),
        (&["--tier", "mian"], "did you mean `main`?"),
        (&["csaes"], "did you mean `cases`?"),
        (&["empty"], "is empty"),
        (&["empty/readme"], "not a .rhai script"),
    ] {
        project.run(&[&["run"], arguments].concat()).exits(2).says(cause);
    }
}

#[test]
fn the_order_must_cover_each_script_once() {
    for (order, cause) in [
        (r#"["boot"]"#, "leaves out cases/echo.rhai"),
        (r#"["gone", "*"]"#, "no gone.rhai"),
        (r#"["boot", "*", "boot"]"#, "in the order twice"),
    ] {
        project(&format!("order({order});")).run(&["run"]).exits(2).says(cause);
    }
}

#[test]
fn imports_and_paths_start_at_the_script_and_several_suites_get_a_report_each() {
    let project = Project::with(&[
        ("cases/a.rhai", r#"import "lib/m" as m; record(#{ text: m::text() });"#),
        ("cases/lib/m.rhai", r#"import "n" as n; fn text() { read_file(n::NAME) }"#),
        ("cases/lib/n.rhai", r#"export const NAME = "data";"#),
        ("cases/lib/data", "beside the module"),
        ("matrices/b.rhai", PASSES),
    ]);
    project.run(&["run"]).exits(0);
    assert_eq!(project.json("report.cases.json")["cases"]["a"]["text"], "beside the module");
    assert_eq!(project.json("report.matrices.json")["summary"]["passed"], 1);
}
