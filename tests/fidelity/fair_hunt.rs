//! How `hunt` shares its time, treats a slow subject, and groups its findings.

use serde_json::{Value, json};

use super::hunt::{hunt_until, lines};
use crate::common::toy::{altered, toy_project};
use crate::common::{BINARY, Project};

/// The built-in tokenizer, which first does `action` on each request for the grammar `toy`.
fn subject_that(project: &Project, action: &str) -> &'static str {
    let filter = format!(
        "while IFS= read -r line; do case $line in *'\"toy\"'*) {action};; esac; printf '%s\\n' \"$line\"; done"
    );
    project.script("subject", &format!("{filter} | '{BINARY}' builtin tokenizer"));
    "./subject"
}

#[test]
fn a_wait_that_the_hunt_cuts_short_is_slow_and_not_a_hang() {
    let project = toy_project();
    subject_that(&project, "sleep 600");
    let ran = project.line("hunt sources --seconds 0.1 --subject ./subject --adapter-timeout 500");
    ran.exits(1)
        .says("Slow in toy")
        .says("had not answered after")
        .says("the oracle took")
        .lacks("Hang");
}

#[test]
fn a_slow_grammar_is_named_and_the_others_are_still_searched() {
    let project = toy_project();
    for name in ["a", "b"] {
        let grammar =
            json!({ "scopeName": format!("source.{name}"), "patterns": [{ "match": "a" }] });
        project.write(&format!("assets/grammars/{name}.json"), grammar.to_string());
    }
    let subject = subject_that(&project, "sleep 2.5");
    let flags = ["--subject", subject, "--grammar=a", "--grammar=b", "--grammar=toy"];
    let ran = hunt_until(&project, &flags, |ran| {
        ran.stderr.contains("hardly searched: toy")
            && ran.stderr.contains("is slow on toy: it took")
    });
    ran.exits(0).says("hardly searched: toy").says("is slow on toy: it took");
}

#[test]
fn one_fault_that_shows_in_many_rules_is_one_finding_and_can_be_held() {
    let project = toy_project();
    let subject = altered(&project, &[]);
    let grammar = |boundary: &str| {
        let rule = |word| json!({ "match": format!("{word}{boundary}"), "name": word });
        json!({ "scopeName": "source.toy", "patterns": (["if", "do", "fn"].map(rule)) }).to_string()
    };
    project.write("assets/grammars/toy.json", grammar("\\b"));
    project.write("altered/toy.json", grammar("(?![0-9A-Za-z_])"));
    for word in ["if", "do", "fn"] {
        project.write(&format!("testdata/samples/toy/{word}"), format!("{word}é\n"));
    }
    std::fs::remove_file(project.path("testdata/samples/toy.sample")).unwrap();
    let hunt =
        || hunt_until(&project, &["--subject", subject], |ran| !ran.stderr.contains("hardly"));
    let found: Value =
        serde_json::from_str(&hunt().exits(1).says("with non-ASCII").stdout).unwrap();
    assert_eq!(found["feature"], "non-ASCII");
    assert!(found["occurrences"].as_u64() >= Some(3), "{found}");

    project.edit(
        "matrices/core.rhai",
        ".compare",
        r#".known_held("./subject", #{ "feature:non-ASCII": "later" }).compare"#,
    );
    hunt().exits(0).says("(held)");
}

#[test]
fn a_fault_that_an_ascii_character_shows_too_is_not_blamed_on_non_ascii() {
    let project = toy_project();
    let subject = altered(&project, &[]);
    let grammar = |pattern: &str| json!({ "scopeName": "source.toy", "patterns": [{ "match": pattern, "name": "word" }] });
    project.write("assets/grammars/toy.json", grammar("if[^ \\n]").to_string());
    project.write("altered/toy.json", grammar("if[a-z]").to_string());
    // The sides agree on a plain space in place of this wide one, but not on a punctuation mark.
    project.write("testdata/samples/toy.sample", "if\u{3000}\n");
    let ran = hunt_until(&project, &["--subject", subject], |ran| !ran.stderr.contains("hardly"));
    let findings = lines(ran.exits(1));
    assert_eq!(Vec::from_iter(findings.iter().map(|found| &found["feature"])), [&Value::Null]);
}

#[test]
fn a_rule_that_the_oracle_ignores_is_blamed_even_if_it_matches_only_non_ascii_text() {
    let project = toy_project();
    let grammar = json!({
        "scopeName": "source.toy",
        "patterns": [{ "include": "#listed" }, { "match": "[a-z]+", "name": "word" }],
        "repository": { "listed": [{ "match": "λ", "name": "keyword" }] },
    });
    project.write("assets/grammars/toy.json", grammar.to_string());
    project.write("testdata/samples/toy.sample", "λ x\n");
    let ran = hunt_until(&project, &[], |ran| !ran.stderr.contains("hardly"));
    let findings = lines(&ran);
    let features = Vec::from_iter(findings.iter().map(|found| &found["feature"]));
    assert_eq!(features, ["array in repository"], "{}", ran.stdout);
}
