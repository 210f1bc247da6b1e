//! The rule behind a mismatch, and failures by cause.

use serde_json::json;

use super::{edited_subject, starter};
use crate::common::Project;
use crate::common::toy::{altered, toy_project};

#[test]
fn a_mismatch_names_its_rule_and_those_open_around_it() {
    let project = toy_project();
    project.write("testdata/samples/toy.sample", "é😀 <<[\n0xbeef ]>>\n");
    let subject = altered(&project, &[("/repository/list/patterns/0/name", json!("other.toy"))]);
    for command in
        [&["run", "matrices"][..], &["minimize", "testdata/samples/toy.sample", "--grammar", "toy"]]
    {
        let ran = project.run(&[command, &["--subject", subject]].concat());
        ran.says("rule     toy#/repository/list/patterns/0  (0x)(\\h{4})(u8)?")
            .says("inside   toy#/repository/list  <<\\[");
    }
}

#[test]
fn an_end_that_the_subject_misses_is_put_down_to_its_own_rule() {
    let project = toy_project();
    project.write("testdata/samples/toy.sample", "@@a; if\n");
    let subject = altered(&project, &[("/repository/call/end", json!("$"))]);
    project
        .run(&["run", "matrices", "--subject", subject])
        .exits(1)
        .says("rule     toy#/repository/call  ");
}

#[test]
fn one_wrong_colour_in_several_grammars_is_one_cause() {
    let project = starter();
    let subject = edited_subject(&project, "s/#E1E4E8/#000000/g");
    let ran = project.run(&["run", "matrices", "--subject", subject]);
    ran.exits(1)
        .says("3 of 6 triples")
        .says("github-dark#/colors/editor.foreground: 2 triples in go, json");
    assert_eq!(ran.stdout.matches("shrink it").count(), 2, "toml has that colour from a rule");

    let matrix = &project.json("report.json")["build"]["matrices"]["core"][0];
    assert_eq!(
        json!([matrix["passed"], matrix["total"], matrix["causes"][0]["triples"]]),
        json!([3, 6, 2])
    );
    assert!(matrix["grammars"]["go"]["subject_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_features_that_highlighters_get_wrong_are_pointed_out() {
    let inner = json!({ "patterns": [{ "include": "#inner" }], "repository": { "inner": { "match": "a", "name": "x" } } });
    for (rule, note) in [
        (json!({ "begin": "a", "end": "", "name": "x" }), "\"end\": \"\""),
        (json!({ "begin": "a", "name": "x" }), "no \"end\""),
        (json!({ "begin": "", "end": "b", "name": "x" }), "\"begin\": \"\""),
        (json!({ "match": "a|\\z", "name": "x" }), "\\z"),
        (
            json!({ "begin": "a", "end": "b", "name": "x", "patterns": [{ "include": "$base" }] }),
            "$base",
        ),
        (json!({ "match": "(a)(z)?", "name": "x$2" }), "$2 in a scope name"),
        (inner, "a nested repository"),
    ] {
        explained(rule, json!({ "match": "never" })).says(&format!(" has {note}"));
    }
    let dropped =
        json!({ "begin": "a", "end": "b", "name": "x", "patterns": [{ "include": "#absent" }] });
    explained(dropped, json!({ "begin": "a", "end": "b", "name": "x" }))
        .says("toy#/repository/rule has children that all fail to resolve");
}

/// A run on `ab` in which the oracle's grammar has one rule, and the subject's another.
fn explained(own: serde_json::Value, subjects: serde_json::Value) -> crate::common::Ran {
    let project: Project = toy_project();
    let grammar = |rule| {
        json!({ "scopeName": "source.toy", "patterns": [{ "include": "#rule" }], "repository": { "rule": rule } }).to_string()
    };
    let subject = altered(&project, &[]);
    project.write("assets/grammars/toy.json", grammar(own));
    project.write("altered/toy.json", grammar(subjects));
    project.write("testdata/samples/toy.sample", "ab\n");
    project.run(&["run", "matrices", "--subject", subject])
}
