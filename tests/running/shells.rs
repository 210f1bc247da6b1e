//! `run --shell`.

use std::collections::BTreeSet;

use crate::common::Project;

/// Records its shell, and leaves an artifact that names it.
fn project() -> Project {
    let project = Project::with(&[(
        "cases/a.rhai",
        r#"import "lib/shell" as shell;
        let name = shell::name(app().pane());
        expect(shell::name(start_app().pane())).to_equal(name);
        save_artifact("shell", "ran " + name);
        record(#{ shell: name });
        expect(name, "the shell").not.to_equal(env("BROKEN") ?? "");"#,
    )]);
    project.copy("cases/lib");
    project
}

#[test]
fn each_shell_has_its_own_name_in_every_output() {
    let project = project();
    let (ran, files) = project.with_every_output("run --shell bash,sh --strict");
    ran.exits(0);
    for text in files.iter().chain([&ran.stdout]) {
        assert!(text.contains("[bash]") && text.contains("[sh]"), "{text}");
    }
    assert_eq!(BTreeSet::from_iter(project.junit_tests()).len(), 2);
    let everything = project.texts_under("");
    for shell in ["bash", "sh"] {
        assert!(everything.contains(&format!("ran {shell}")), "{shell} has no artifact");
        let is_its_report = |text: &String| {
            text.contains("schema_version") && text.contains(&format!(r#""shell": "{shell}""#))
        };
        assert!(everything.iter().any(is_its_report), "{shell} has no report");
    }
}

#[test]
fn one_shell_that_fails_fails_the_run() {
    for broken in ["bash", "sh"] {
        project()
            .shell(&format!(r#"BROKEN={broken} "$0" run --shell bash,sh"#))
            .exits(1)
            .says("the shell");
    }
}

#[test]
fn a_shell_that_is_not_there_is_never_green() {
    assert_ne!(project().line("run --shell bash,nosuchshell").says("nosuchshell").code, Some(0));
    project().line("run --shell bash,").exits(2);
}

#[test]
fn a_shell_that_the_app_ignores_fails_the_run() {
    let project = project();
    project.app("nebula", r#"rm "$PEBREL_CONFIG_DIR"/*settings*; SHELL=/bin/bash exec RUNTIME"#);
    project.line("run --app ./nebula --shell dash").exits(2).says("is bash, though dash");
}

#[test]
fn each_shell_is_held_to_the_goldens() {
    let project = project();
    project.add_goldens("").line("run --shell bash,sh --update-golden").exits(0);
    project.line("run --shell bash,sh").exits(0);
    project.line("run --shell sh").exits(0);
    project.edit("cases/a.rhai", "shell: name", r#"shell: "bash""#);
    project.line("run --shell bash").exits(0);
    project.line("run --shell bash,sh").exits(1).says("cases.a.shell");
}
