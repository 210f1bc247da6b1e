//! `merge` is never greener than one run.

use crate::common::{FAILS, Project, WARNS, each};

/// A project with a matrix of three grammars, whose script ends with `ending`.
fn project(ending: &str) -> Project {
    let project = Project::new();
    project.copy_to("tests/compatibility/version_1", "");
    project.write("matrices/core.rhai", project.read("matrices/core.rhai") + ending);
    project
}

fn run_shards(project: &Project, flags: &str) -> [i32; 2] {
    [1, 2].map(|n| {
        project.line(&format!("run matrices --shard {n}/2 --output {n}.json{flags}")).code.unwrap()
    })
}

#[test]
fn the_goldens_apply_to_the_merged_report() {
    let project = project("");
    project.write("matrices/suite.rhai", r#"goldens("rules");"#);
    project.write("matrices/rules/whitelist.json", project.read("golden/whitelist.json"));
    let common = r#"{ "schema_version": 1, "required": { "cases.core.triples": 6 } }"#;
    project.write("matrices/rules/common.json", common);
    // Neither shard has all six, and neither is red for that.
    assert_eq!(run_shards(&project, ""), [0, 0]);
    project.line("merge 1.json 2.json").exits(0);
    project.line("run matrices --shard 1/2 --update-golden").exits(2);

    project.write("matrices/rules/common.json", common.replace('6', "7"));
    project.line("run matrices").exits(1);
    run_shards(&project, "");
    project.line("merge 1.json 2.json --junit junit.xml").exits(1).says("cases.core.triples");
    assert!(project.read("junit.xml").contains("<failure"));
}

#[test]
fn a_shard_that_failed_after_its_comparison_fails_the_merge() {
    let endings = [
        r#"expect(path_exists("marker"), "the answer").to_be_false();"#,
        r#"defer(|| expect(path_exists("marker"), "the answer").to_be_false());"#,
    ];
    each(&endings, |ending| {
        let project = project(ending);
        let marker = project.write("matrices/marker", "");
        assert_eq!(run_shards(&project, ""), [1, 1]);
        std::fs::remove_file(marker).unwrap();
        project.line("merge 1.json 2.json").exits(1).says("the answer");
    });
}

#[test]
fn a_plain_case_that_failed_in_one_shard_fails_the_merge() {
    let project = project("");
    project.write("matrices/plain.rhai", FAILS);
    project.line("run matrices --shard 2/2 --output 2.json").exits(1);
    project.edit("matrices/plain.rhai", "2", "1");
    project.line("run matrices --shard 1/2 --output 1.json").exits(0);
    project.line("merge 1.json 2.json").exits(1).says("the answer");
    project.line("merge 2.json 1.json").exits(1).says("the answer");
}

#[test]
fn a_warning_in_a_shard_is_a_warning_in_the_merge() {
    let project = project("");
    project.write("matrices/warns.rhai", WARNS);
    assert_eq!(run_shards(&project, ""), [0, 0]);
    project.line("merge 1.json 2.json").exits(0).says("warning");
    assert_eq!(run_shards(&project, " --strict"), [1, 1]);
    project.line("merge 1.json 2.json").exits(1);
}

#[test]
fn a_shard_that_was_red_for_an_unused_flag_fails_the_merge() {
    let project = project("");
    project.app("nebula", "exec RUNTIME");
    assert_eq!(run_shards(&project, " --app ./nebula"), [2, 2]);
    project.line("merge 1.json 2.json").exits(2).says("--app");
}

#[test]
fn a_shard_that_broke_rules_named_by_a_flag_fails_the_merge() {
    let project = project("");
    project.write(
        "golden/common.json",
        r#"{ "schema_version": 1, "required": { "cases.core.status": "other" } }"#,
    );
    let flags = " --golden-dir golden --no-platform-golden";
    project.line(&format!("run matrices{flags}")).exits(1);
    run_shards(&project, flags);
    project.line("merge 1.json 2.json").exits(1).says("cases.core.status");
}
