//! Source trees as samples, and runs that are narrowed to some grammars or themes.

use super::{WRONG_ON_TOML, edited_subject, starter};

#[test]
fn a_source_tree_is_read_whole_and_what_cannot_be_used_is_named() {
    let project = starter();
    for path in [
        "tree/a/x.go",
        "tree/a/x.json",
        "tree/b/deep/x.go",
        "tree/json/x.json",
        "tree/json/x.txt",
        "tree/notes.odt",
    ] {
        project.write(path, "1\n");
    }
    project.write("tree/latin.go", b"// caf\xe9");
    project.write("tree/blob.json", "\0\0");
    let ran = project.run(&["run", "matrices", "--samples", "tree", "--strict"]);
    ran.exits(0)
        .says("10 of 10 triples")
        .says("2 files could not be used")
        .says("latin.go: it is not UTF-8")
        .says("no file for toml");

    project
        .run(&["generate", "--samples", "tree", "--out", "out"])
        .exits(0)
        .says("5 fixtures")
        .says("blob.json");
    assert_eq!(std::fs::read_dir(project.path("out")).unwrap().count(), 5);
    project.write("bad/latin.go", b"\xe9");
    project
        .run(&["run", "matrices", "--samples", "bad"])
        .exits(2)
        .says("no usable file")
        .says("latin.go");
}

#[test]
fn a_narrowed_run_compares_only_what_is_named() {
    let project = starter();
    let run = |more: &[&str]| {
        project.run(
            &[&["run", "matrices", "--subject", edited_subject(&project, WRONG_ON_TOML)], more]
                .concat(),
        )
    };
    run(&["--grammar", "go", "--grammar", "json", "--theme", "github-dark"])
        .exits(0)
        .says("2 of 2 triples");
    run(&["--grammar", "toml"]).exits(1).says("0 of 2 triples");
    run(&["--grammar", "tolm"]).exits(2).says("did you mean `toml`");
    run(&["--grammar", "go", "--grammar", "zig"]).exits(2).says("`zig`");
    run(&["--theme", "nord"]).exits(2).says("`nord`");
    run(&["--grammar", "go", "--update"]).exits(2);
}

#[test]
fn narrowing_keeps_cached_fixtures_true_to_the_lock_and_skips_other_matrices() {
    let project = starter();
    project.write(
        "matrices/wide.rhai",
        r#"expect(matrix(["json"], ["nord", "red"]).compare(subject()).total).to_equal(1);"#,
    );
    project.run(&["lock"]).exits(0);
    project.run(&["run", "matrices", "--theme", "red"]).exits(0).says("1 passed, 1 skipped");
}
