//! `generate`, its cache and its freshness check.

use std::fs;

use super::starter;

#[test]
fn freshness_names_changed_missing_and_left_over_fixtures() {
    let project = starter();
    project.run(&["generate", "--check"]).exits(0).says("3 fixtures fresh");

    project.edit("testdata/golden/go__go.json", "keyword.package.go", "keyword.go");
    fs::rename(
        project.path("testdata/golden/json__json.json"),
        project.path("testdata/golden/old__old.json"),
    )
    .unwrap();
    let ran = project.run(&["generate", "--check", "core"]);
    ran.exits(1)
        .says("changed: ")
        .says("go__go.json")
        .says("missing: ")
        .says("left over: ")
        .says("old__old.json");

    ran.says("is stale in themes.github-dark.tokens, line");

    project
        .run(&["generate"])
        .exits(0)
        .says("2 written")
        .says("old__old.json")
        .says("--remove-left-over");
    project.write("testdata/golden/notes.json", "{}");
    project
        .run(&["generate", "--remove-left-over"])
        .exits(0)
        .says("kept testdata/golden/notes.json");
    assert!(!project.path("testdata/golden/old__old.json").exists());
    fs::remove_file(project.path("testdata/golden/notes.json")).unwrap();
    project.run(&["run", "matrices"]).exits(0);
}

#[test]
fn only_a_changed_sample_goes_to_the_oracle() {
    let project = starter();
    project.run(&["generate"]).exits(0);
    project.run(&["generate"]).exits(0).says("0 from the oracle");

    // The cache outlives this test, so the new sample must be new every time.
    project.write("testdata/samples/json.sample", format!("{:?}\n", project.root()));
    project
        .run(&["generate"])
        .exits(0)
        .says("1 from the oracle, 1 written")
        .says("run `rhaiform lock`");
}

#[test]
fn samples_as_people_save_them_give_the_same_tokens() {
    let project = starter();
    project.run(&["generate", "--out", "clean"]).exits(0);
    let sample = |grammar: &str| project.read(&format!("testdata/samples/{grammar}.sample"));
    project.write("saved/go.sample", format!("\u{feff}{}", sample("go")));
    project.write("saved/json.sample", sample("json").replace('\n', "\r\n"));
    let utf16 = format!("\u{feff}{}", sample("toml"));
    project.write(
        "saved/toml.TXT",
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );

    project.run(&["generate", "--samples", "saved", "--out", "out"]).exits(0);
    project.run(&["diff", "clean", "out"]).exits(0).says("3 fixtures");
}

#[test]
fn a_failing_oracle_writes_no_fixture() {
    let project = starter();
    project.script("oracle", r#"read -r _; printf '{"id":1,"themes":{'"#);
    project.run(&["generate", "--oracle", "./oracle", "--out", "out"]).exits(2).says(".sample (");
    assert!(!project.path("out").exists());
    project.run(&["generate", "cor"]).exits(2).says("did you mean `core`");
}

#[test]
fn the_stale_field_is_named_when_no_token_differs() {
    let project = starter();
    project.edit("testdata/golden/go__go.json", "9.4.0", "9.3.2");
    project
        .run(&["generate", "--check"])
        .exits(1)
        .says("is stale in vsctmVersion (9.3.2 to 9.4.0)");
}

#[test]
fn every_command_finds_the_project_from_a_subfolder() {
    let project = starter();
    project.edit("testdata/golden/go__go.json", "9.4.0", "9.3.2");
    let run = |arguments| {
        crate::common::Ran::of(project.command(arguments).current_dir(project.path("testdata")))
    };
    run(&["verify"]).exits(1).says("go__go.json has changed");
    run(&["generate"]).exits(0).says("go: vsctmVersion");
    run(&["lock"]).exits(0).says("up to date");
    run(&["coverage"]).exits(0).says("toml");

    project
        .write("highlighter.json", r#"{ "subject": { "name": "mine", "command": "./subject" } }"#);
    super::edited_subject(&project, super::WRONG_ON_TOML);
    run(&["minimize", "samples/toml.sample", "--grammar", "toml"]).exits(0).says("toml#/");
    run(&["hunt", "--grammar", "toml", "--seconds", "0.1"]).exits(1).says("mine: ").says("toml#/");
}
