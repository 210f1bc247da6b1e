//! `tokenizer_tests` and `run_test`, on files in the format of vscode-textmate's own suite.

use serde_json::json;

use crate::common::Project;

const SCRIPT: &str =
    r#"each("test", tokenizer_tests("tests.json"), |test| subject().run_test(test));"#;

#[test]
fn each_test_has_its_own_grammars_and_its_own_verdict() {
    let project = Project::with(&[("suite/all.rhai", SCRIPT)]);
    let grammar = |scope, name| {
        json!({ "scopeName": scope, "injectionSelector": "L:source", "patterns": [{ "match": "é", "name": name }] }).to_string()
    };
    project.write("suite/one.json", grammar("source.a", "one"));
    project.write("suite/two.json", grammar("source.a", "two"));
    project.write("suite/extra.json", grammar("extra", "injected"));
    let lines = |scope| {
        let tokens = json!([{ "value": "é", "scopes": ["source.a", scope] }, { "value": "b", "scopes": ["source.a"] }]);
        json!([{ "line": "", "tokens": [{ "value": "", "scopes": ["source.a"] }] }, { "line": "éb", "tokens": tokens }])
    };
    let both = ["one.json", "extra.json"];
    let tests = json!([
        { "desc": "by path", "grammars": both, "grammarPath": "one.json", "lines": lines("one") },
        { "desc": "by scope", "grammars": ["two.json"], "grammarScopeName": "source.a", "lines": lines("two") },
        { "desc": "injected", "grammars": both, "grammarPath": "one.json", "grammarInjections": ["extra"], "lines": lines("injected") },
        { "desc": "wrong", "grammars": both, "grammarPath": "one.json", "lines": lines("two") },
        { "desc": "unclear", "grammars": both, "lines": lines("one") },
    ]);
    project.write("suite/tests.json", tests.to_string());
    for subject in ["builtin", "vscode-textmate"] {
        let ran = project.run(&["run", "suite", "--subject", subject]);
        ran.exits(1).says("3 passed, 2 failed").says("`wrong`: failed").says("ScopeMismatch");
        ran.says("in test 5: `grammarPath`");
    }
    project.write("suite/tests.json", "[]");
    project.line("run suite").exits(1).says("one test or more");
}
