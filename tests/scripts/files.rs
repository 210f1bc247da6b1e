//! Files and programs that a case makes for itself, with no shell.

use crate::common::{Project, each, fails, passes};

#[test]
fn files_are_made_added_to_and_removed() {
    passes(
        r#"let folder = temp_dir();
        expect([sha256_tree(folder, "*"), folder == temp_dir()]).to_equal([#{}, false]);
        let file = folder + "/deep/é.txt";
        append_file(file, "one "); append_file(file, "two");
        expect(read_file(file)).to_equal("one two");
        remove_file(file);
        expect(path_exists(file)).to_be_false();"#,
    );
}

#[test]
fn a_fake_program_runs_in_a_pane() {
    passes(
        r##"let folder = temp_dir();
        write_file(folder + "/fake-tool", "#!/bin/sh\necho faked\n", #{ executable: true });
        expect([exec([folder + "/fake-tool"]).stdout, which("fake-tool")]).to_equal(["faked\n", ()]);
        expect(which("sh")).to_match("/sh$");
        let nebula = start_app(#{ env: #{ PATH: folder + ":" + env("PATH") } });
        expect(nebula.pane().exec(["fake-tool"]).stdout).to_equal("faked\n");"##,
    );
}

#[test]
fn a_temporary_folder_outlasts_the_defer_blocks_and_not_the_case() {
    let project = Project::with(&[
        (
            "cases/a.rhai",
            r#"let folder = temp_dir(); write_file("name", folder); defer(|| write_file(folder + "/late", "")); throw "stop";"#,
        ),
        ("cases/b.rhai", r#"expect(path_exists(read_file("name"))).to_be_false();"#),
    ]);
    project.line("run").exits(1).lacks("defer` block");
    assert_eq!(project.verdicts(), ["a failed", "b passed"]);
}

#[test]
fn a_fixture_that_cannot_be_made_fails_the_case() {
    let rows = [
        (r#"remove_file("missing")"#, "missing"),
        ("remove_file(temp_dir())", "cannot remove"),
        (r#"append_file("t.rhai/x", "")"#, "cannot write"),
        (r#"write_file("a", "", #{ exectuable: true })"#, "executable"),
    ];
    each(&rows, |(code, words)| {
        fails(code).says(words);
    });
}

#[test]
fn bytes_are_read_and_written_exactly() {
    let (project, bytes) = (Project::new(), b"\xef\xbb\xbfa\r\n\xff\0");
    project.write("in", bytes);
    let code = r#"let bytes = read_bytes("in"); write_file("out", bytes);
        expect(bytes.len()).to_equal(8); expect(read_bytes("out")).to_equal(bytes);"#;
    project.case(code).0.exits(0);
    assert_eq!(std::fs::read(project.path("out")).unwrap(), bytes);
}
