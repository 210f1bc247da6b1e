//! Hunts through the Runtime API, with a puppet in each pane.

use std::process::Command;

use super::{findings, with_recording};
use crate::common::{BINARY, Project, Ran, repository};

/// A hunt on the built-in runtime behind the awkward app, which is then not the built-in one.
fn hunt_behind(project: &Project, behaviours: &str) -> Command {
    let app = project.script("app", r#"exec node "$PROXY" "$ENGINE" "$@""#);
    let mut command =
        project.command(&["hunt", "screens", "--seconds", "0.3", "--corpus", "corpus"]);
    command.arg("--app").arg(app).env("AWKWARD", behaviours).env("SHELL", "/bin/dash");
    command.env("PROXY", repository("tests/cases/awkward.mjs")).env("ENGINE", BINARY);
    command
}

#[test]
fn a_real_bug_is_held_on_the_built_in_runtime_and_new_on_any_other_app() {
    let project = with_recording("one\r\ntwo\x1b[1J");
    let mut builtin =
        project.command(&["hunt", "screens", "--seconds", "0.3", "--corpus", "corpus", "--json"]);
    let found = findings(Ran::of(builtin.env("SHELL", "/bin/dash")).exits(0));
    assert_eq!(Vec::from_iter(found.iter().map(|it| &it["name"])), ["ED 1"]);
    assert!(found[0]["held"].is_string());

    Ran::of(hunt_behind(&project, "").args(["--out", "found"])).exits(1).says("ED 1: \"x");
    project.line("run found").exits(1).says("actual: \"x\"");
}

#[test]
fn an_app_whose_grid_says_nothing_is_refused() {
    let project = with_recording("a");
    for (behaviour, words) in [("old-build", "lacks the feature"), ("repaints", "is repainted")] {
        Ran::of(&mut hunt_behind(&project, behaviour))
            .exits(2)
            .says("nothing could be compared")
            .says(words);
    }
}
