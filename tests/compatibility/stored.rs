//! Reports, shard reports, fixtures and locks that 0.1.0 wrote open whole.

use serde_json::{Value, json};

use super::version_1;
use crate::common::BINARY;

#[test]
fn its_goldens_fixtures_and_project_file_are_read() {
    let project = version_1();
    project.line("run cases matrices").exits(0).says("builtin.json").says("6 of 6 triples");
    project.copy_to("tests/compatibility/version_1/own_subject", "");
    project.script("subject", &format!("exec '{BINARY}' builtin tokenizer"));
    project.line("run matrices").exits(0).says("subject: mine");
}

#[test]
#[cfg(target_os = "linux")]
fn the_command_line_of_nebulas_runner_checks_its_family_baseline() {
    let project = version_1();
    project.app("nebula", "exec RUNTIME");
    let line = "--app ./neb* --platform linux-x86_64 --output linux.json";
    project.line(line).exits(0).says("linux.json");
    project.edit("golden/linux.json", r#""bash""#, r#""fish""#);
    project.line(line).exits(1).says("shell_category");
}

#[test]
fn its_reports_compare_with_todays() {
    let project = version_1();
    project.run(&["run", "cases"]).exits(0);
    project.run(&["compare", "reports/cases.json", "report.json"]).exits(0);
    project.run(&["--compare", "report.json", "reports/cases.json"]).exits(0);
    project.run(&["compare", "reports/cases.json", "reports/red-cases.json"]).exits(1).says("echo");

    let (then, now) = (project.json("reports/cases.json"), project.json("report.json"));
    assert_eq!(lost_fields(&then, &now, ""), [""; 0]);
}

#[test]
fn its_shard_reports_merge() {
    let project = version_1();
    project.run(&["merge", "reports/shard-1.json", "reports/shard-2.json"]).exits(0);
    let core = &project.json("report.json")["cases"]["core"];
    assert_eq!([&core["status"], &core["passed"]], [&json!("passed"), &json!(6)]);

    let red = ["reports/red-shard-1.json", "reports/red-shard-2.json"];
    project.run(&["merge", red[0], red[1], "--junit", "junit.xml"]).exits(1).says("toml");
    assert!(project.read("junit.xml").contains("comment.line.number-sign.toml"));
}

#[test]
fn one_of_its_shards_merges_with_one_of_todays() {
    let project = version_1();
    project.run(&["run", "matrices", "--shard", "2/2", "--output", "second.json"]).exits(0);
    project.run(&["merge", "reports/shard-1.json", "second.json"]).exits(0);
    assert_eq!(project.json("report.json")["cases"]["core"]["passed"], 6);
}

#[test]
fn its_locks_and_fixtures_are_current() {
    let project = version_1();
    let locks = || [project.read("provenance.lock.json"), project.read("pins.lock.json")];
    let before = locks();
    for command in ["verify", "verify pins.rhai", "generate --check", "lock", "lock pins.rhai"] {
        project.run(&Vec::from_iter(command.split(' '))).exits(0);
    }
    assert_eq!(locks(), before);
    project.run(&["diff", "testdata/golden", "testdata/golden"]).exits(0);

    project.edit("testdata/samples/go.sample", "main", "other");
    project.run(&["verify"]).exits(1).says("go.sample");
}

/// The paths of the fields that `then` has and `now` lacks.
fn lost_fields(then: &Value, now: &Value, path: &str) -> Vec<String> {
    let lost_under = |(key, value): (&String, &Value)| match now.get(key) {
        Some(kept) => lost_fields(value, kept, &format!("{path}.{key}")),
        None => vec![format!("{path}.{key}")],
    };
    then.as_object().into_iter().flatten().flat_map(lost_under).collect()
}
