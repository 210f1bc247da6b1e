//! The released scripts give the verdicts that they gave.

use serde_json::json;

use crate::common::{BINARY, Project};
use crate::released;

#[test]
fn what_init_wrote_passes_against_its_goldens_and_fixtures() {
    let project = released();
    project.run(&["run"]).exits(0).says("builtin.json");
    let summary = json!({ "total": 10, "passed": 9, "failed": 0, "skipped": 1 });
    assert_eq!(project.json("report.cases.json")["summary"], summary);
    assert_eq!(project.json("report.matrices.json")["cases"]["core"]["passed"], 6);
}

#[test]
#[cfg(target_os = "linux")]
fn the_command_line_of_nebulas_runner_checks_the_family_baseline() {
    let project = released();
    project.script("nebula", &format!(r#"exec '{BINARY}' builtin runtime "$@""#));
    let line = ["--app", "./neb*", "--platform", "linux-x86_64", "--output", "linux.json"];
    project.run(&line).exits(0).says("linux.json");
    project.edit("golden/linux.json", r#""bash""#, r#""fish""#);
    project.run(&line).exits(1).says("shell_category");
}

#[test]
fn every_function_works_in_every_form() {
    let project = released();
    project.run(&["run", "api", "--tier", "later"]).exits(0).says("builtin.json");
    let summary = json!({ "total": 13, "passed": 12, "failed": 0, "skipped": 1 });
    assert_eq!(project.json("report.json")["summary"], summary);
    assert_eq!(project.read("report-artifacts/data.note.txt"), "kept");
}

#[test]
fn check_finds_no_mistake() {
    released().run(&["check", "cases", "matrices", "api", "faulted"]).exits(0);
}

#[test]
fn every_kind_of_fault_is_caught() {
    released().run(&["prove", "faulted"]).exits(0).says("6 of 6 faults caught");
}

#[test]
fn the_faults_that_init_wrote_are_caught() {
    // The faults of the other cases are left out, to keep this quick.
    released().run(&["prove"]).exits(1).says("3 of 3 faults caught").says("UNTESTED");
}

#[test]
fn every_signature_is_still_defined() {
    let now = signatures(&Project::new().run(&["docs", "--definitions"]).exits(0).stdout);
    let then = signatures(&released().read("rhaiform.d.rhai"));
    assert!(then.len() > 130, "{then:?}");
    let gone: Vec<_> = then.iter().filter(|signature| !now.contains(signature)).collect();
    assert!(gone.is_empty(), "{gone:?}");
}

/// The name and the number of parameters of each function in a definition file.
fn signatures(definitions: &str) -> Vec<(String, usize)> {
    let functions =
        definitions.lines().filter_map(|line| line.strip_prefix("fn ")?.split_once('('));
    functions.map(|(name, rest)| (name.to_owned(), rest.matches(": ").count())).collect()
}
