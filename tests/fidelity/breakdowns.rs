//! Adapters that crash, talk or choke, on either side.

use super::{edited_subject, starter};
use crate::common::{BINARY, Project, Ran, repository};

fn ungated(more: &str) -> Project {
    let script = format!(
        r#"record(#{{ passed: matrix(["json", "toml"], ["nord"]){more}.compare(subject()).passed }});"#
    );
    Project::with(&[
        ("matrices/wide.rhai", &script),
        ("testdata/samples/json.txt", "[1]"),
        ("testdata/samples/toml.txt", "a = 1"),
    ])
}

/// A subject that does `action` when it is asked about toml.
fn on_toml(project: &Project, action: &str) -> &'static str {
    let filter = format!(
        "while IFS= read -r line; do case $line in *toml*) {action};; esac; printf '%s\\n' \"$line\"; done"
    );
    project.script("subject", &format!("{filter} | '{BINARY}' builtin tokenizer"));
    "./subject"
}

#[test]
fn a_broken_subject_fails_a_matrix_that_has_no_gate() {
    let project = ungated("");
    let run = |subject: &str| project.run(&["run", "matrices", "--subject", subject]);
    run("false").exits(1).says("the subject `false`");
    run(on_toml(&project, "exit")).exits(1).says("1 of 2 triples");
    run(edited_subject(&project, "/source.toml/s/.*/nonsense/")).exits(1).says("nonsense");
    run(edited_subject(&project, r#"s/"themes"/"error":"no","themes"/"#)).exits(1).says("0 of 2");
    // Refusing some of the work, or getting it wrong, is what the score is for.
    run(edited_subject(&project, r#"/source.toml/s/"themes"/"error":"no","themes"/"#))
        .exits(0)
        .says("1 of 2");
    run(edited_subject(&project, "s/source/text/g")).exits(0).says("0 of 2");

    let project = ungated(r#".known_held("./subject", #{ toml: "crashes" })"#);
    project
        .run(&["run", "matrices", "--subject", on_toml(&project, "exit")])
        .exits(0)
        .says("held: toml");
}

#[test]
fn a_failing_oracle_is_exit_2_and_is_named_wherever_it_is_asked() {
    let project = starter();
    project.write(
        "t.rhai",
        r#"expect(oracle().highlight("json", "nord", "1").tokens).to_have_length(1);"#,
    );
    for command in [
        "run matrices",
        "run t.rhai",
        "generate",
        "generate --check",
        "minimize testdata/samples/go.sample --grammar go",
    ] {
        let arguments = Vec::from_iter(command.split(' ').chain(["--oracle", "false"]));
        project.run(&arguments).exits(2).says("the oracle `false`").lacks("fix the subject");
    }
    project.run(&["run", "matrices", "--oracle", "./absent"]).exits(2).says("./absent");
}

#[test]
fn a_sample_within_the_stated_limit_works_and_a_reply_over_its_limit_is_the_oracles() {
    let project = Project::with(&[(
        "matrices/big.rhai",
        r#"expect(matrix(["json"], ["nord", "red", "vesper"]).compare(subject()).held).to_be_empty();"#,
    )]);
    let run = |kibibytes: usize| {
        project.write(
            "testdata/samples/json.sample",
            format!("[{}]", "1,1,1,1,1,1,1,1,\n".repeat(kibibytes * 1024 / 17)),
        );
        project.run(&["run", "matrices", "--adapter-timeout", "300"])
    };
    run(64).exits(0).says("3 of 3");
    run(500).exits(2).says("the oracle `vscode-textmate`").says("32 MiB").lacks("fix the subject");
}

#[test]
fn all_of_standard_error_is_kept_and_both_its_ends_are_shown() {
    let project = ungated("");
    let log = || project.read("report-artifacts/wide.subject.stderr.log");
    project
        .run(&["run", "matrices", "--subject", on_toml(&project, "echo 'only a warning' >&2")])
        .exits(0);
    assert_eq!(log(), "only a warning\n");

    let panic = "echo 'panic: the reason' >&2; seq -f 'frame number %g' 5000 >&2; exit";
    project
        .run(&["run", "matrices", "--subject", on_toml(&project, panic)])
        .exits(1)
        .says("panic: the reason")
        .says("frame number 5000");
    assert_eq!(log().lines().count(), 5001);
}

#[test]
fn only_a_newline_ends_a_request_whatever_node_takes_for_one() {
    // Node 24's `readline` also ends a line at U+2028 and U+2029. This makes any Node's do so.
    let like_24 = r#"const readline = require("node:readline"), original = readline.createInterface;
        readline.createInterface = async function* (options) { for await (const line of original(options)) yield* line.split(/[\u2028\u2029]/); };
        require("node:module").syncBuiltinESMExports();"#;
    let project = Project::with(&[("like-24.cjs", like_24)]);
    project.write("example.mjs", std::fs::read(repository("adapters/example.mjs")).unwrap());
    project.write("t.rhai", r#"for name in ["vscode-textmate", "shiki", "node example.mjs"] {
        expect(highlighter(name).highlight("json", "nord", "\"a\u2028b\u2029\"").tokens, name).to_have_length(1);
    }"#);
    let preload = format!("--require \"{}\"", project.path("like-24.cjs").display());
    Ran::of(project.command(&["run", "t.rhai"]).env("NODE_OPTIONS", preload)).exits(0);
}

#[test]
fn the_example_adapter_gives_tokens_under_a_theme_with_no_foreground() {
    let project = Project::new();
    project.write("example.mjs", std::fs::read(repository("adapters/example.mjs")).unwrap());
    let script = r##"expect(highlighter("node example.mjs").highlight("json", "synthwave-84", "1").tokens[0][0].color).to_equal("#000000");"##;
    project.case(script).0.exits(0);
}

#[test]
fn highlight_keeps_its_adapter_until_that_is_rebuilt() {
    let project = Project::new();
    project.script("subject", &format!("echo >>starts; exec '{BINARY}' builtin tokenizer"));
    let many = r#"for i in 0..20 { expect(highlighter("./subject").highlight("json", "nord", `${i}`).tokens[0][0].text).to_equal(`${i}`); }"#;
    project
        .case(&format!(r#"{many} exec(["touch", "-t", "200101010000", "subject"]); {many}"#))
        .0
        .exits(0);
    assert_eq!(project.read("starts"), "\n\n");
}

#[test]
fn builtin_oracle_serves_the_protocol() {
    let request = "{\"id\":7,\"grammar\":\"json\",\"themes\":[\"nord\"],\"source\":\"1\"}\n";
    let ran = Project::new().pipe(&["builtin", "oracle"], request.repeat(2));
    assert_eq!(
        ran.exits(0)
            .says("constant.numeric.json")
            .stdout
            .matches("{\"id\":7,\"version\":\"9.4.0\"")
            .count(),
        2
    );
}
