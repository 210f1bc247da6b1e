//! `highlighter.json`: a project's own grammars, themes and subject.

use std::fs;

use serde_json::json;

use super::{WRONG_ON_TOML, edited_subject, starter};
use crate::common::toy::{grammar, gzip, theme, toy_project};
use crate::common::{BINARY, Project, Ran};

fn locked_toy_project() -> Project {
    let project = toy_project();
    project.edit("matrices/core.rhai", ".compare(", r#".committed("../testdata/golden").compare("#);
    let pins =
        r#"pin(#{ lock: "../../lock.json", fixtures: [#{ folder: "../../testdata/golden" }] });"#;
    project.write("matrices/lib/provenance.rhai", pins);
    project.run(&["generate"]).exits(0);
    project.run(&["lock"]).exits(0);
    project
}

fn without_node(project: &Project, arguments: &[&str]) -> Ran {
    let mut command = project.command(arguments);
    Ran::of(command.env("PATH", "").env("RHAIFORM_CACHE_DIR", project.path("cold")))
}

#[test]
fn committed_fixtures_are_compared_with_no_node_on_a_cold_cache() {
    let project = locked_toy_project();
    without_node(&project, &["verify"]).exits(0);
    without_node(&project, &["run", "matrices"]).exits(0).says("1 of 1 triples");

    project
        .write("other/toy.json", json!({ "scopeName": "source.toy", "patterns": [] }).to_string());
    project
        .script("subject", &format!("RHAIFORM_GRAMMARS=other exec '{BINARY}' builtin tokenizer"));
    without_node(&project, &["run", "matrices", "--subject", "./subject"])
        .exits(1)
        .says("BoundaryMismatch")
        .says("install Node.js");
}

#[test]
fn the_pins_that_init_writes_do_not_make_such_a_project_need_npm() {
    let project = starter();
    for (path, json) in [("own/toy.json", grammar()), ("own/plain.json", theme())] {
        project.write(path, json.to_string());
    }
    project.write("highlighter.json", r#"{ "grammars": ["own"], "themes": ["own"] }"#);
    project.write("testdata/samples/toy.sample", "if a\n");
    let matrix = r#"matrix(["toy"], ["plain"]).committed("../testdata/golden")"#;
    project.write(
        "matrices/core.rhai",
        format!("expect({matrix}.compare(subject()).held).to_be_empty();"),
    );
    project.run(&["generate", "--remove-left-over"]).exits(0).says("removed testdata/golden/go__");
    project.run(&["lock"]).exits(0);

    without_node(&project, &["run", "matrices"]).exits(0).says("1 of 1 triples");
    without_node(&project, &["verify"]).exits(0).says("packages that are not installed");
    without_node(&project, &["lock"]).exits(2).says("install Node.js");
    project.edit("adapters/package-lock.json", "sha512-", "sha512-A");
    without_node(&project, &["verify"]).exits(1).says("integrity");
}

#[test]
fn the_project_file_alone_marks_a_project() {
    let project = toy_project();
    fs::remove_dir_all(project.path("matrices")).unwrap();
    let mut command = project.command(&["coverage", "--grammar", "toy"]);
    Ran::of(command.current_dir(project.path("assets/themes"))).exits(0).says("toy#/");
}

#[test]
fn own_grammars_are_pinned_and_generate_sums_up_what_they_change() {
    let project = locked_toy_project();
    project.edit("assets/themes/plain.json", "#ff0000", "#ff0001");
    for command in [&["verify"][..], &["run", "matrices"]] {
        project.run(command).exits(1).says("assets/themes/plain.json has changed");
    }
    project
        .run(&["generate", "--check"])
        .exits(1)
        .says("stale in themes.plain.tokens, line 1: StyleMismatch");
    project.run(&["generate"]).exits(0).says("toy: colour or font style alone on 1 token");

    let mut changed = grammar();
    changed["repository"]["word"]["name"] = json!("keyword.new");
    project.write("assets/grammars/toy.json.gz", gzip(&changed));
    project.run(&["verify"]).exits(1).says("toy.json.gz has changed");
    project.run(&["generate"]).exits(0).says("toy: scopes on 1 line\n");
}

#[test]
fn own_grammars_can_be_added_to_the_pinned_ones_and_mistakes_are_named() {
    let project = toy_project();
    project.write("testdata/samples/json.sample", "[1]");
    project.edit("matrices/core.rhai", "\"toy\"", "\"toy\", \"json\"");
    project
        .run(&["run", "matrices"])
        .exits(1)
        .says("no grammar `json` in the folders of highlighter.json");
    project.edit(
        "highlighter.json",
        "[\"assets/grammars\"",
        "[\"npm:tm-grammars/grammars\", \"assets/grammars\"",
    );
    project.run(&["run", "matrices"]).exits(0).says("2 of 2 triples");

    project.write("assets/themes/cut.json", "{\"tokenC");
    project.run(&["run", "matrices"]).exits(2).says("cut.json");
    fs::remove_dir_all(project.path("assets/themes")).unwrap();
    project.run(&["run", "matrices"]).exits(2).says("there is no folder").says("submodule");
    project.write("highlighter.json", r#"{ "grammar": [] }"#);
    project.run(&["run", "matrices"]).exits(2).says("unknown field `grammar`");
}

#[test]
fn known_held_finds_a_subject_by_its_name_or_by_any_spelling() {
    let project = starter();
    edited_subject(&project, WRONG_ON_TOML);
    let list_for = |label: &str| {
        let matrix = format!(
            r#"matrix(["toml"], ["github-dark"]).committed("../testdata/golden").known_held("{label}", #{{ toml: "comments" }})"#
        );
        project.write(
            "matrices/core.rhai",
            format!("expect({matrix}.compare(subject()).newly_held).to_be_empty();"),
        );
    };
    list_for("sh subject");
    project.run(&["run", "matrices", "--subject", "sh  './subject'"]).exits(0);
    project.run(&["run", "matrices", "--subject", "sh subject --other"]).exits(1);

    list_for("mine");
    project
        .write("highlighter.json", r#"{ "subject": { "name": "mine", "command": "./subject" } }"#);
    for subject in [&[][..], &["--subject", "mine"], &["--subject", "matrices/../subject"]] {
        project
            .run(&[&["run", "matrices"], subject].concat())
            .exits(0)
            .says("subject: mine")
            .says("held: toml");
    }
    project.run(&["run", "matrices", "--subject", "builtin"]).exits(0).says("1 of 1");
}
