//! Every subcommand still takes every released flag, with the same default.

use crate::common::Project;

const RUNTIME: &str = "--app a --startup-timeout 0.5 --timeout 9";
const ORACLE: &str = "--oracle shiki --adapter-timeout 1";
const OUTPUTS: &str = "--output r.json --junit j.xml --html p.html";

#[test]
fn every_flag_is_taken() {
    let project = Project::new();
    for line in [
        "run a b --filter x* --filter y --tier main --tier nightly --retries 1",
        "run --repeat 2 --watch --attach",
        "run --attach config --golden-dir . --update-golden --no-platform-golden",
        &format!("run {RUNTIME} {OUTPUTS} --artifacts out --platform linux-arm64"),
        &format!("run {ORACLE} --subject builtin --samples . --update --shard 1/2"),
        "compare a.json b.json c.json --golden-dir .",
        &format!("repl {RUNTIME} --attach config"),
        "list a b --filter x* --tier main",
        "check a b",
        "init folder",
        "new name --suite cases",
        &format!("generate a b --check --out out --samples . {ORACLE}"),
        "diff want got --json",
        &format!("minimize file --grammar go --theme a --theme b --subject builtin {ORACLE}"),
        "lock script",
        "verify script",
        &format!("merge a.json b.json --update {OUTPUTS}"),
        &format!("prove suite --jobs 2 {RUNTIME}"),
        "docs --definitions",
        "builtin tokenizer",
    ] {
        // The arguments before `--help` are parsed, but nothing is run.
        let with = |last| project.run(&Vec::from_iter(line.split(' ').chain(last)));
        with(vec!["--help"]).exits(0).says("Usage:");
        with(vec!["--no-such-flag", "--help"]).exits(2);
    }
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        project.run(&["completions", shell]).exits(0).says("rhaiform");
    }
    project.run(&["--version"]).exits(0).says("rhaiform ");
}

#[test]
fn every_default_is_unchanged() {
    let project = Project::new();
    for (command, defaults) in [
        ("run", &["0", "20", "builtin", "vscode-textmate", "report.json"][..]),
        ("prove", &["cases", "4", "20"]),
        ("init", &["."]),
        ("new", &["cases"]),
        ("minimize", &["github-dark github-light", "builtin", "vscode-textmate"]),
        ("lock", &["matrices/lib/provenance.rhai"]),
        ("merge", &["report.json"]),
    ] {
        let help = project.run(&[command, "--help"]);
        for default in defaults {
            help.says(&format!("[default: {default}]"));
        }
    }
}
