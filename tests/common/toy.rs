//! A project with a small grammar and theme of its own, and subjects that get them slightly wrong.

use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::common::{BINARY, Project};

pub fn grammar() -> Value {
    json!({
        "scopeName": "source.toy",
        "fileTypes": ["ty"],
        "patterns": [{ "include": "#word" }, { "include": "#list" }, { "include": "#call" }],
        "repository": {
            "word": { "match": "\\b(?:if|unless|whenever)\\b", "name": "keyword.toy" },
            "list": {
                "begin": "<<\\[", "end": "\\]>>", "name": "meta.list.toy",
                "patterns": [
                    { "match": "(0x)(\\h{4})(u8)?", "name": "constant.toy", "captures": { "3": { "name": "unit.toy" } } },
                    { "match": "\\b(?:if|unless|whenever)\\b", "name": "invalid.toy" },
                ],
            },
            "call": { "begin": "(?=@@\\w)", "end": "(?=;)", "name": "meta.call.toy", "patterns": [{ "match": "@@", "name": "sigil.toy" }] },
            "unused": { "match": "never", "name": "unused.toy" },
        },
    })
}

pub fn theme() -> Value {
    let rule = |scope, color| json!({ "scope": scope, "settings": { "foreground": color } });
    let rules = [
        rule("keyword", "#ff0000"),
        rule("constant", "#00ff00"),
        rule("meta.list constant", "#0000ff"),
    ];
    json!({ "colors": { "editor.foreground": "#111111" }, "tokenColors": rules })
}

pub fn gzip(json: &Value) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(json.to_string().as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// Its one matrix has the grammar `toy`, whose sample reaches only `word`, and the theme `plain`.
pub fn toy_project() -> Project {
    let project = Project::with(&[
        ("highlighter.json", r#"{ "grammars": ["assets/grammars"], "themes": ["assets/themes"] }"#),
        (
            "matrices/core.rhai",
            r#"expect(matrix(["toy"], ["plain"]).compare(subject()).held).to_be_empty();"#,
        ),
        ("testdata/samples/toy.sample", "if a\n"),
    ]);
    project.write("assets/grammars/toy.json.gz", gzip(&grammar()));
    project.write("assets/grammars/index.json.gz", gzip(&json!({ "version": 1, "grammars": {} })));
    project.write("assets/themes/plain.json", format!("\u{feff}{:#}", theme()));
    project
}

/// A subject that is the oracle, with other values at some places of the grammar or the theme.
pub fn altered(project: &Project, changes: &[(&str, Value)]) -> &'static str {
    let (mut grammar, mut theme) = (grammar(), theme());
    for (pointer, value) in changes {
        *grammar.pointer_mut(pointer).or(theme.pointer_mut(pointer)).unwrap() = value.clone();
    }
    project.write("altered/toy.json", grammar.to_string());
    project.write("altered/plain.json", theme.to_string());
    let folder = project.path("altered").display().to_string();
    project.script(
        "subject",
        &format!(
            "RHAIFORM_GRAMMARS='{folder}' RHAIFORM_THEMES='{folder}' exec '{BINARY}' builtin oracle"
        ),
    );
    "./subject"
}
