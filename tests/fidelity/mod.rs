//! The fidelity commands, on the real binary with the real npm packages.

mod breakdowns;
mod cache;
mod diff;
mod explanations;
mod fair_hunt;
mod formats;
mod gates;
mod generate;
mod hunt;
mod made_up;
mod merge;
mod own_inputs;
mod provenance;
mod samples;
mod shards;
mod submodules;
mod tokenizer_tests;
mod trees;

use crate::common::{BINARY, Project};

/// What `init` writes: a matrix `core` of go, json and toml, with committed fixtures and a lock.
fn starter() -> Project {
    let project = Project::new();
    project.run(&["init"]).exits(0);
    project
}

/// A subject that is the built-in tokenizer with `edit`, a `sed` expression, applied to its replies.
fn edited_subject(project: &Project, edit: &str) -> &'static str {
    let each_reply =
        format!("while IFS= read -r reply; do printf '%s\\n' \"$reply\" | sed '{edit}'; done");
    project.script("subject", &format!("'{}' builtin tokenizer | {each_reply}", BINARY));
    "./subject"
}

/// Makes the subject wrong on toml alone.
const WRONG_ON_TOML: &str = "s/comment.line.number-sign.toml/comment.toml/g";
