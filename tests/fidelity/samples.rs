//! Every shipped sample really exercises its grammar, as the oracle sees it.

use std::collections::BTreeSet;
use std::fs;

use rhaiform::fidelity::Fixture;

use crate::common::{Project, repository};

const MIN_SCOPES: usize = 8;
/// These grammars have no more scopes than this.
const SMALL_GRAMMARS: [(&str, usize); 2] = [("codeowners", 4), ("qmldir", 6)];

/// Why `fixture` shows too little of its grammar, if it does.
fn weakness(fixture: &Fixture, is_core: bool) -> Option<String> {
    let lines = &fixture.themes["github-dark"].tokens;
    let scopes: BTreeSet<_> = lines.iter().flatten().flat_map(|token| &token.scopes[1..]).collect();
    let needed = SMALL_GRAMMARS
        .iter()
        .find(|(name, _)| *name == fixture.grammar)
        .map_or(MIN_SCOPES, |(_, all)| *all);
    let flaws = [
        (
            !(10..=if is_core { 60 } else { 30 }).contains(&lines.len()),
            "its length is out of range",
        ),
        (scopes.len() < needed, "it has too few scopes"),
        (
            scopes.iter().any(|scope| scope.starts_with("invalid.illegal")),
            "the grammar rejects some of it",
        ),
        (is_core && fixture.source.is_ascii(), "it is all ASCII"),
        (is_core && !lines.iter().any(Vec::is_empty), "it has no blank line"),
    ];
    flaws
        .iter()
        .find(|(is_flawed, _)| *is_flawed)
        .map(|(_, flaw)| format!("{}: {flaw}", fixture.grammar))
}

fn fixtures(project: &Project) -> Vec<Fixture> {
    let paths = fs::read_dir(project.path("out")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap()).collect()
}

#[test]
fn every_sample_exercises_its_grammar() {
    let project = Project::new();
    project
        .run(&["generate", repository("matrices/all.rhai").to_str().unwrap(), "--out", "out"])
        .exits(0)
        .lacks("behind");
    let fixtures = fixtures(&project);
    assert_eq!(fixtures.len(), 234);
    let is_core =
        |grammar: &str| repository(&format!("testdata/golden/{grammar}__{grammar}.json")).exists();
    let weak: Vec<_> = fixtures
        .iter()
        .filter_map(|fixture| weakness(fixture, is_core(&fixture.grammar)))
        .collect();
    assert_eq!(weak, [""; 0]);
}

#[test]
fn prose_does_not_pass_for_a_sample() {
    let project = Project::with(&[
        ("matrices/one.rhai", r#"matrix(["go"], ["github-dark"]).compare(subject());"#),
        ("testdata/samples/go.sample", &"just some words\n".repeat(12)),
    ]);
    project.run(&["generate", "--out", "out"]).exits(0);
    assert_eq!(weakness(&fixtures(&project)[0], false).unwrap(), "go: it has too few scopes");
}
