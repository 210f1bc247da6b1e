//! `--shard` and `merge`.

use serde_json::Value;

use super::{WRONG_ON_TOML, edited_subject, starter};
use crate::common::Project;

/// Runs `count` shards into `1.json` and so on, and returns their exit codes.
fn run_shards(project: &Project, count: usize, subject: &str) -> Vec<i32> {
    let run = |index| {
        project.run(&[
            "run",
            "matrices",
            "--subject",
            subject,
            "--shard",
            &format!("{index}/{count}"),
            "--output",
            &format!("{index}.json"),
        ])
    };
    (1..=count).map(|index| run(index).code.unwrap()).collect()
}

fn verdicts(project: &Project) -> Value {
    let mut report = project.json("report.json");
    report["cases"]["core"]["duration_ms"].take();
    serde_json::json!([report["cases"], report["summary"]])
}

#[test]
fn merged_shards_give_the_score_and_gates_of_one_run() {
    let project = starter();
    for (subject, codes) in
        [("builtin", [0, 0, 0, 0]), (edited_subject(&project, WRONG_ON_TOML), [0, 0, 1, 0])]
    {
        project.run(&["run", "matrices", "--subject", subject]).exits(codes[2]);
        let whole = verdicts(&project);
        // There are three grammars, so the fourth shard has nothing to do.
        assert_eq!(run_shards(&project, 4, subject), codes);
        project
            .run(&["merge", "4.json", "2.json", "3.json", "1.json", "--junit", "junit.xml"])
            .exits(codes[2]);
        assert_eq!(verdicts(&project), whole);
        assert_eq!(project.read("junit.xml").matches("<testcase ").count(), 7);
    }
}

#[test]
fn merge_keeps_the_fidelity_page() {
    let project = starter();
    let page = project.read("FIDELITY.md");
    project.write("FIDELITY.md", page.replace("6 / 6", "5 / 6"));
    assert_eq!(run_shards(&project, 2, "builtin"), [0, 0]);
    project.run(&["merge", "1.json", "2.json"]).exits(1).says("FIDELITY.md is stale");
    project.run(&["merge", "1.json", "2.json", "--update"]).exits(0);
    assert_eq!(project.read("FIDELITY.md"), page);
}

#[test]
fn merge_refuses_anything_but_one_whole_run() {
    let project = starter();
    run_shards(&project, 2, "builtin");
    project.run(&["merge", "1.json"]).exits(2).says("shard 2/2 is missing");
    project.run(&["merge", "1.json", "1.json"]).exits(2).says("twice");
    project.run(&["run", "matrices", "--shard", "2/3", "--output", "third.json"]).exits(0);
    project.run(&["merge", "1.json", "third.json"]).exits(2).says("the number of shards");
    project.run(&["run", "matrices"]).exits(0);
    project
        .run(&["merge", "report.json", "--output", "merged.json"])
        .exits(2)
        .says("not made with --shard");

    project.edit("matrices/core.rhai", "\"toml\"", "\"toml\", \"ini\"");
    project.run(&["merge", "1.json", "2.json"]).exits(1).says("not those of this matrix");
    project.run(&["run", "matrices", "--shard", "2/2", "--output", "2.json"]).exits(1);
    project.run(&["merge", "1.json", "2.json"]).exits(1).says("no sample for `ini`");
}
