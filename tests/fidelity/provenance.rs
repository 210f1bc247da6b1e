//! `lock` and `verify`, and the verification that a matrix run starts with.

use std::fs;

use super::starter;
use crate::common::Project;

#[test]
fn verify_and_matrix_runs_name_every_difference() {
    let project = starter();
    project.run(&["verify"]).exits(0);

    project.edit("testdata/samples/go.sample", "package", "package ");
    project.write(
        "testdata/samples/json.sample",
        project.read("testdata/samples/json.sample").replace('\n', "\r\n"),
    );
    fs::rename(
        project.path("testdata/samples/toml.sample"),
        project.path("testdata/samples/ini.sample"),
    )
    .unwrap();
    for command in [&["verify"][..], &["run", "matrices"]] {
        let ran = project.run(command);
        ran.exits(1)
            .says("go.sample has changed")
            .says("json.sample differs only in its line ends");
        ran.says("toml.sample is in the lock, but missing").says("ini.sample is unexpected");
    }
}

#[test]
fn lock_changes_no_byte_unless_something_changed() {
    let project = starter();
    let before = project.read("provenance.lock.json");
    project.run(&["lock"]).exits(0).says("up to date");
    assert_eq!(project.read("provenance.lock.json"), before);

    project.write("testdata/samples/json.sample", "[]\n");
    project.run(&["lock"]).exits(0).says("written");
    project.run(&["run", "matrices"]).exits(1).says("json__json.json is stale");
    for command in [&["generate"][..], &["lock"], &["verify"], &["run", "matrices"]] {
        project.run(command).exits(0);
    }
}

#[test]
fn cached_fixtures_are_checked_against_their_digests() {
    let project = starter();
    project.write("matrices/wide.rhai", r#"matrix(["json"], ["nord"]).compare(subject());"#);
    project
        .run(&["run", "matrices/wide.rhai"])
        .exits(1)
        .says("golden-wide/json__json.json is not in the lock");
    project.run(&["lock"]).exits(0);
    project.run(&["run", "matrices/wide.rhai"]).exits(0);

    project.edit(
        "provenance.lock.json",
        "wide/json__json.json\": \"sha256:",
        "wide/json__json.json\": \"sha256:0",
    );
    project.run(&["verify"]).exits(0);
    for command in [
        &["run", "matrices/wide.rhai"][..],
        &["generate", "wide"],
        &["generate", "wide", "--check"],
    ] {
        project.run(command).exits(1).says("golden-wide/json__json.json");
    }
}

#[test]
fn a_lock_is_read_however_it_was_saved_and_a_damaged_one_is_named() {
    let project = starter();
    let lock = format!("\u{feff}{}", project.read("provenance.lock.json").replace('\n', "\r\n"));
    project.write(
        "provenance.lock.json",
        lock.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    project.run(&["verify"]).exits(0);

    project.write("provenance.lock.json", &lock[..lock.len() / 2]);
    project.run(&["verify"]).exits(2).says("provenance.lock.json");
    project.run(&["run", "matrices"]).exits(1).says("provenance.lock.json");
}

#[test]
fn another_project_pins_its_own_files_without_node() {
    let project = Project::with(&[
        ("full/go.json.gz", "go"),
        ("core/go.json.gz", "go"),
        (
            "pins.rhai",
            r#"pin(#{ lock: "lock.json", grammars: #{ folder: "full" }, bundles: [#{ core: "core", full: "full" }] });"#,
        ),
    ]);
    let run =
        |command| crate::common::Ran::of(project.command(&[command, "pins.rhai"]).env("PATH", ""));
    run("lock").exits(0);
    run("verify").exits(0);
    project.write("core/go.json.gz", "older");
    run("verify").exits(1).says("not byte-identical");
}
