//! `coverage` and `hunt`.

use std::fs;

use serde_json::{Value, json};

use super::starter;
use crate::common::toy::{altered, toy_project};
use crate::common::{BINARY, Project, Ran};

pub(super) fn lines(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Hunts for longer and longer until `is_enough`, so that a busy machine only makes it slower.
pub(super) fn hunt_until(
    project: &Project,
    more: &[&str],
    is_enough: impl Fn(&Ran) -> bool,
) -> Ran {
    let hunt = |seconds| {
        project.run(&[&["hunt", "--json", "--seed", "1", "--seconds", seconds], more].concat())
    };
    ["1", "4", "16"].into_iter().map(hunt).find(is_enough).unwrap_or_else(|| hunt("60"))
}

fn first_findings(project: &Project, more: &[&str]) -> Vec<Value> {
    let has_findings =
        |ran: &Ran| ran.code != Some(0) && !ran.stderr.contains("could not be shrunk");
    lines(hunt_until(project, more, has_findings).exits(1))
}

#[test]
fn coverage_counts_distinct_patterns_and_lists_those_not_reached() {
    let project = toy_project();
    assert_eq!(
        lines(project.run(&["coverage", "--json"]).exits(0)),
        [json!({ "grammar": "toy", "rules": 6, "reached": 1 })]
    );
    project
        .run(&["coverage"])
        .exits(0)
        .says("toy#/repository/list/patterns/0  (0x)")
        .lacks("#/repository/word");

    project.write("tree/deep/a.ty", "<<[ 0xbeef if");
    assert_eq!(
        lines(project.run(&["coverage", "--json", "--samples", "tree"]).exits(0))[0]["reached"],
        3
    );
    project.run(&["coverage", "--grammar", "tyo"]).exits(2).says("did you mean `toy`");
}

#[test]
fn each_altered_rule_that_the_sample_misses_is_found_once_and_named() {
    let project = toy_project();
    for (rule, field, value, source) in [
        ("/repository/list/patterns/1", "name", "other.toy", "<<[if"),
        ("/repository/list/patterns/0", "captures/3/name", "", "u8"),
        ("/repository/list/patterns/0", "match", "(?!)", "<<[0x"),
        ("/repository/word", "match", "\\b(?:if|unless)\\b", "whenever"),
        ("/repository/word", "match", "\\b(?:if|unless|whenever)", ""),
        ("/repository/call", "end", "(?!)", ";"),
        ("/repository/call", "name", "other.toy", "@@"),
    ] {
        let subject = altered(&project, &[(&format!("{rule}/{field}"), json!(value))]);
        let findings = first_findings(&project, &["--subject", subject]);
        assert_eq!(
            Vec::from_iter(findings.iter().map(|found| &found["rule"])),
            [&json!(format!("toy#{rule}"))]
        );
        let raw = crate::common::toy::grammar().pointer(rule).unwrap().clone();
        assert_eq!(&findings[0]["pattern"], raw.get("match").unwrap_or(&raw["begin"]));
        let found = findings[0]["source"].as_str().unwrap();
        assert!(found.len() <= 11 && (found.contains(source) || field == "name"), "{found:?}");
    }
}

/// The rules that a hunt blames, when the subject's grammar has other patterns than the oracle's.
fn blamed(oracles: &Value, subjects: &Value, sample: &str) -> Vec<Value> {
    let project = toy_project();
    let subject = altered(&project, &[]);
    let grammar = |patterns| json!({ "scopeName": "source.toy", "patterns": patterns }).to_string();
    project.write("assets/grammars/toy.json", grammar(oracles));
    project.write("altered/toy.json", grammar(subjects));
    project.write("testdata/samples/toy.sample", sample);
    let findings = first_findings(&project, &["--subject", subject]);
    findings.iter().map(|found| found["rule"].clone()).collect()
}

#[test]
fn a_dropped_rule_that_gives_no_scope_is_blamed_and_not_each_of_its_children() {
    let patterns = |begin| {
        let children = json!([{ "match": "@", "name": "at" }, { "match": "#a", "name": "hash" }]);
        json!([{ "begin": begin, "end": "$", "patterns": children }])
    };
    // The loss does not show in this sample, so the subject seems to get the rule right.
    assert_eq!(blamed(&patterns("(?=@|#)"), &patterns("(?!)"), "#\n"), ["toy#/patterns/0"]);
}

#[test]
fn a_rule_that_matches_too_much_is_blamed_though_it_gives_no_scope() {
    let patterns = |unnamed| json!([{ "match": unnamed }, { "match": "[a-z]+", "name": "word" }]);
    assert_eq!(blamed(&patterns("let\\b"), &patterns("let"), "let word\n"), ["toy#/patterns/0"]);
}

#[test]
fn a_missed_end_that_shows_only_in_a_later_rule_is_one_finding() {
    let patterns = |end| {
        let inner = json!({ "begin": "%", "end": end });
        let outer = json!({ "begin": "<", "end": ">", "name": "outer", "patterns": [inner, { "match": "[a-z]", "name": "letter" }] });
        json!([outer])
    };
    let rules = blamed(&patterns("(?=[^%])"), &patterns("(?!)"), "<a>\n");
    assert_eq!(rules, ["toy#/patterns/0/patterns/0"]);
}

#[test]
fn a_second_hunt_in_one_script_starts_afresh() {
    let project = toy_project();
    let script = r#"let reach = |seconds| matrix(["toy"], ["plain"]).hunt(subject(), #{ seconds: seconds, seed: 1 }).reached;
        for turn in 0..2 { expect([1, 4, 16, 60].some(|seconds| reach.call(seconds) == 5)).to_equal(true); }"#;
    project.write("matrices/twice.rhai", script);
    project.run(&["run", "matrices/twice.rhai"]).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn json_output_fails_on_a_full_disk_and_is_quiet_on_a_closed_pipe() {
    let project = starter();
    for line in [
        "diff --json testdata/golden/go__go.json testdata/golden/json__json.json",
        "coverage --json --grammar json",
        "hunt --json --grammar json --seconds 0.1 --subject false",
    ] {
        let into = |place| {
            Ran::of(project.command_of("sh").args(["-c", &format!("'{BINARY}' {line} {place}")]))
        };
        into(">/dev/full").exits(2).says("standard output");
        into("| true").lacks("error").lacks("panicked");
    }
}

#[test]
fn what_a_hunt_writes_is_read_as_samples() {
    let project = toy_project();
    let subject = altered(&project, &[("/tokenColors/2/settings/foreground", json!("#123456"))]);
    let ran =
        hunt_until(&project, &["--subject", subject, "--out", "out", "--keep", "kept"], |ran| {
            ran.code == Some(1) && ran.stderr.contains("5 of 6")
        });
    let found = &lines(ran.exits(1))[0];
    assert_eq!(
        json!([found["kind"], found["rule"], found["pattern"]]),
        json!(["StyleMismatch", "plain#/tokenColors/2", "meta.list constant"])
    );
    project
        .run(&["run", "matrices", "--samples", "out", "--subject", subject])
        .exits(1)
        .says("plain#/tokenColors/2");
    project.run(&["run", "matrices", "--samples", "out"]).exits(0);
    assert_eq!(lines(&project.run(&["coverage", "--json", "--samples", "kept"]))[0]["reached"], 5);
}

#[test]
fn a_crash_or_a_hang_is_a_finding_even_if_it_happens_only_once() {
    let project = toy_project();
    let subject = |on_sign: &str| {
        let filter = format!(
            "while IFS= read -r line; do case $line in *'@@'*) {on_sign};; esac; printf '%s\\n' \"$line\"; done"
        );
        project.script("subject", &format!("{filter} | '{BINARY}' builtin tokenizer"));
        ["--subject", "./subject", "--adapter-timeout", "3"]
    };
    for (on_sign, kind) in [("exit", "Crash"), ("sleep 600", "Hang")] {
        let findings = first_findings(&project, &subject(on_sign));
        assert_eq!(findings[0]["kind"], kind);
        assert!(
            findings[0]["source"].as_str().is_some_and(
                |source| source.contains("@@") && (kind == "Hang" || source.len() == 2)
            )
        );
    }
    let ran = hunt_until(&project, &subject("mkdir once 2>/dev/null && exit"), |_| {
        project.path("once").exists()
    });
    ran.exits(1).says("did not happen again");
    assert_eq!(first_findings(&project, &["--subject", "false"]).len(), 1);
}

#[test]
fn real_files_are_tried_and_those_that_cannot_be_are_named() {
    let project = toy_project();
    let subject = altered(
        &project,
        &[("/repository/word/match", json!("\\b(?:if|unless|whenever|quixotic)\\b"))],
    );
    project.write("tree/src/a.ty", "if a\n".repeat(200) + "a quixotic b\n");
    project.write("tree/src/latin.ty", b"caf\xe9");
    let ran = hunt_until(&project, &["--subject", subject, "--corpus", "tree"], |ran| {
        ran.code != Some(0)
    });
    assert_eq!(
        lines(ran.exits(1).says("1 file could not be used").says("latin.ty"))[0]["source"],
        "quixotic"
    );

    fs::remove_file(project.path("tree/src/a.ty")).unwrap();
    project.run(&["hunt", "--corpus", "tree"]).exits(2).says("no usable file");
    project.run(&["hunt", "--oracle", "false"]).exits(2).says("the oracle `false`");
}

#[test]
fn a_held_rule_is_reported_and_fails_neither_the_command_nor_a_script() {
    let project = toy_project();
    let subject = altered(&project, &[("/repository/word/name", json!("other.toy"))]);
    let script = |held: &str| {
        let hunt = format!(
            r#"matrix(["toy"], ["plain"]).known_held("./subject", #{{ {held} }}).hunt(subject(), #{{ seconds: 0.2, seed: 1 }})"#
        );
        project.write(
            "matrices/hunt.rhai",
            format!("let found = {hunt}; record(#{{ rule: found.findings[0].rule }});"),
        );
        project.run(&["run", "matrices/hunt.rhai", "--subject", subject])
    };
    script("").exits(1).says("toy#/repository/word");
    script(r##""toy#/repository/word": "renamed""##).exits(0);
    assert_eq!(project.json("report.json")["cases"]["hunt"]["rule"], "toy#/repository/word");
    let ran = project.run(&["hunt", "--json", "--seconds", "0.2", "--subject", subject]);
    assert_eq!(lines(ran.exits(0))[0]["held"], "renamed");
}

#[test]
fn a_real_grammar_is_covered_even_where_shiki_is_not_pinned() {
    let project = starter();
    let (mut manifest, mut lock) =
        (project.json("adapters/package.json"), project.json("adapters/package-lock.json"));
    manifest["dependencies"].as_object_mut().unwrap().remove("shiki");
    lock["packages"][""] = manifest.clone();
    lock["packages"].as_object_mut().unwrap().retain(|key, _| {
        key.is_empty() || key.contains("modules/tm-") || key.contains("modules/vscode-")
    });
    project.write("adapters/package.json", manifest.to_string());
    project.write("adapters/package-lock.json", lock.to_string());
    let all = "34 of 34 rules";
    hunt_until(&project, &["--grammar", "toml", "--subject", "vscode-textmate"], |ran| {
        ran.stderr.contains(all)
    })
    .exits(0)
    .says(all);
}
