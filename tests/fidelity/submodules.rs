//! `verify` on a project that is laid out as Nuri is, with a real submodule.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::common::toy::{grammar, gzip};
use crate::common::{Project, Ran, repository};

fn git(project: &Project, folder: &str, line: &str) -> String {
    let settings =
        "-c user.name=t -c user.email=t@t -c commit.gpgsign=false -c protocol.file.allow=always";
    let mut command = Command::new("git");
    command
        .current_dir(project.path(folder))
        .env_remove("GIT_DIR")
        .args(settings.split(' '))
        .args(line.split(' '));
    Ran::of(&mut command).exits(0).stdout.trim().into()
}

/// Locked with the manual's example, which has every key.
fn like_nuri() -> Project {
    let manual = fs::read_to_string(repository("docs/provenance.md")).unwrap();
    let example = manual.split("```rhai\n").nth(1).unwrap().split("```").next().unwrap();
    for key in manual.lines().filter_map(|row| row.strip_prefix("| `")?.split(" | ").next()) {
        key.split(", ").for_each(|key| {
            assert!(example.contains(key.trim_matches('`')), "the example lacks {key}")
        });
    }
    let project = Project::with(&[
        ("matrices/lib/provenance.rhai", example),
        ("highlighter.json", r#"{ "grammars": ["upstream/grammars"] }"#),
        ("origin/NOTICE", "Notices\nFiles:   toy.json, other.json\nLicense: x\nSPDX:    MIT\n"),
        ("origin/grammars/toy.json", &grammar().to_string()),
        ("adapters/package-lock.json", r#"{ "packages": {} }"#),
        ("adapters/screens/package-lock.json", r#"{ "packages": {} }"#),
    ]);
    for path in [
        "wasm/onig.wasm",
        "bundle/full/themes/a.json.gz",
        "testdata/samples/a",
        "testdata/golden/a.json",
    ] {
        project.write(path, "bytes");
    }
    for bundle in ["core", "full"] {
        project.write(&format!("bundle/{bundle}/grammars/toy.json.gz"), gzip(&grammar()));
        project.write(
            &format!("bundle/{bundle}/grammars/index.json.gz"),
            gzip(&json!({ "version": 1, "grammars": { "toy": bundle } })),
        );
    }
    for (folder, line) in [
        ("origin", "init -q"),
        ("origin", "add ."),
        ("origin", "commit -qm one"),
        ("", "init -q"),
        ("", "submodule add ./origin upstream"),
    ] {
        git(&project, folder, line);
    }
    project.write(
        "THIRD-PARTY-NOTICE",
        format!("{}\ntoy.json, other.json  MIT\n", git(&project, "origin", "rev-parse HEAD")),
    );
    project.run(&["lock"]).exits(0);
    project.run(&["verify"]).exits(0);
    project
}

#[test]
fn the_index_of_each_bundle_is_checked() {
    let project = like_nuri();
    let index = "bundle/core/grammars/index.json.gz";
    project.write(index, gzip(&json!({ "version": 2, "grammars": { "zig": {} } })));
    project
        .run(&["verify"])
        .exits(1)
        .says("has version 2")
        .says("lists zig, which has no file")
        .says("does not list toy");
    fs::remove_file(project.path(index)).unwrap();
    project.run(&["verify"]).exits(1).says(index);
}

#[test]
fn a_submodule_is_verified_by_url_and_commit_without_being_checked_out() {
    let project = like_nuri();
    project.write("upstream/grammars/toy.json", "{}");
    project.run(&["verify"]).exits(1).says("upstream/grammars/toy.json has changed");
    git(&project, "", "submodule deinit -f upstream");
    project.run(&["verify"]).exits(0).says("not checked out");

    project.edit(".gitmodules", "./origin", "https://example.org/fork.git");
    git(&project, "", &format!("update-index --cacheinfo 160000,{},upstream", "1".repeat(40)));
    project.run(&["verify"]).exits(1).says("has the URL https://example.org/fork.git");
    project.edit(".gitmodules", "https://example.org/fork.git", "./origin");
    project.run(&["verify"]).exits(1).says("upstream has moved");
}

#[test]
fn the_notices_must_keep_up_with_the_submodule() {
    let project = like_nuri();
    project.edit("upstream/NOTICE", "MIT", "MIT\nFiles: new.json\nSPDX: ISC");
    git(&project, "upstream", "commit -qam two");
    project.run(&["lock"]).exits(0);
    project
        .run(&["verify"])
        .exits(1)
        .says("the commit of upstream")
        .says("new.json with its licence ISC");
    project.write("THIRD-PARTY-NOTICE", "");
    project.run(&["verify"]).exits(1).says("THIRD-PARTY-NOTICE has changed");
}
