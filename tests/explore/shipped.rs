//! The shipped model: no false alarm on what the Runtime API allows, and a case for what it does not.

use crate::common::{BINARY, Project, Ran, repository};

/// Explores with the compiled-in model, on the built-in runtime behind the awkward app.
fn behind_proxy(behaviours: &str, quirks: &str, steps: &str) -> Ran {
    let project = Project::new();
    let app = project.script("app", r#"exec node "$PROXY" "$ENGINE" "$@""#);
    let mut command = project.command(&["explore", "--seed", "1", "--jobs", "4", "--steps", steps]);
    command.arg("--app").arg(app).env("AWKWARD", behaviours).env("RHAIFORM_QUIRKS", quirks);
    Ran::of(command.env("PROXY", repository("tests/cases/awkward.mjs")).env("ENGINE", BINARY))
}

#[test]
fn it_finds_nothing_on_an_awkward_but_conforming_runtime() {
    behind_proxy("wide-ids,odd-fields,tab-first,lost-close-reply", "all", "160").exits(0);
}

#[test]
fn it_uses_only_what_an_old_build_advertises() {
    let ran = behind_proxy("old-build", "", "80");
    ran.exits(0).says("zoom: left out, as pane.zoom is not advertised");
}

#[test]
fn a_new_project_has_the_model_and_can_prove_it() {
    let project = Project::new();
    project.run(&["init", "--cases"]).exits(0);
    project.run(&["check"]).exits(0);
    project.run(&["list"]).exits(0).lacks("model");
    let proof = project.run(&["prove", "cases/explore", "--seed", "1", "--filter", "split_keeps*"]);
    proof.exits(0).says("the zoomed pane").says("1 of 1 fault caught");
}

#[test]
fn the_manual_s_additions_to_the_model_work() {
    let project = Project::new();
    project.copy("cases");
    let page = std::fs::read_to_string(repository("docs/explore.md")).unwrap();
    let (_, section) = page.split_once("## Extending the model").unwrap();
    let additions = section.split("```rhai").nth(1).unwrap().split("```").next().unwrap();
    let model = project.read("cases/explore/model.rhai");
    project.write("cases/explore/model.rhai", model + additions);
    project.run(&["explore", "--seed", "1", "--steps", "80"]).exits(0);
    assert!(project.json("report.json")["cases"]["model"]["operations"]["exec"].as_u64() > Some(0));
}
