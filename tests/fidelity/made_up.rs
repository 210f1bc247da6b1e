//! `hunt grammars`, and the matrix of features.

use serde_json::{Value, json};

use crate::common::{BINARY, Project, Ran, each, repository};

fn lacking(project: &Project, feature: &str) -> &'static str {
    let script = repository("tests/fidelity/lacking.mjs");
    project.script("subject", &format!("exec node '{}' '{feature}' '{BINARY}'", script.display()));
    "./subject"
}

fn findings(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Hunts for longer and longer until the first finding is blamed on `feature`, so that a busy
/// machine only makes it slower.
fn hunt_for(project: &Project, feature: &str, more: &[&str]) -> Ran {
    let subject = lacking(project, feature);
    let hunt = |seconds| {
        let line = [
            "hunt",
            "grammars",
            "--json",
            "--seed",
            "1",
            "--subject",
            subject,
            "--seconds",
            seconds,
        ];
        project.run(&[&line, more].concat())
    };
    let is_blamed =
        |ran: &Ran| findings(ran).first().is_some_and(|it| it["features"][0] == feature);
    ["3", "12"].into_iter().map(hunt).find(is_blamed).unwrap_or_else(|| hunt("60"))
}

#[test]
fn a_missing_feature_is_one_small_finding_that_names_it() {
    each(&["applyEndPatternLast", "child selector", "injection order"], |feature| {
        let project = Project::new();
        let found = findings(hunt_for(&project, feature, &["--out", "out"]).exits(1));
        assert_eq!(
            json!([found.len(), found[0]["features"][0], found[0]["held"]]),
            json!([1, feature, null])
        );
        let size =
            ["grammar", "included", "theme", "source"].map(|key| found[0][key].to_string().len());
        assert!(size.iter().sum::<usize>() < 450, "{}", found[0]);

        project.line("run out --subject ./subject").exits(1).says("Mismatch");
        project.line("run out --subject vscode-textmate").exits(0);
    });
}

#[test]
fn a_held_feature_is_reported_and_does_not_fail_the_hunt() {
    let held = r#"matrix(["json"], ["nord"]).known_held("./subject", #{ "feature:contentName": "later" }).hunt(subject(), #{});"#;
    let project = Project::with(&[("matrices/hunt.rhai", held)]);
    assert_eq!(findings(hunt_for(&project, "contentName", &[]).exits(0))[0]["held"], "later");
}

#[test]
fn the_oracle_has_no_findings_against_itself() {
    let ran = Project::new().line("hunt grammars --seconds 2 --subject vscode-textmate");
    ran.exits(0).says("0 findings");
}

#[test]
fn a_subject_that_ignores_the_folders_cannot_be_hunted() {
    Project::new().line("hunt grammars --subject shiki").exits(2).says("RHAIFORM_GRAMMARS");
}

#[test]
fn the_matrix_of_features_names_the_one_that_is_missing() {
    let project = Project::new();
    project
        .copy("matrices/features.rhai")
        .copy("matrices/lib/held.rhai")
        .copy("matrices/lib/features.json");
    let mut tests = project.json("matrices/lib/features.json");
    tests
        .as_array_mut()
        .unwrap()
        .retain(|test| ["end", "applyEndPatternLast"].iter().any(|it| test["desc"] == *it));
    project.write("matrices/lib/features.json", tests.to_string());
    let ran =
        project.run(&["run", "matrices", "--subject", lacking(&project, "applyEndPatternLast")]);
    ran.exits(1).says("`applyEndPatternLast`: failed").says("1 passed, 1 failed");
}
