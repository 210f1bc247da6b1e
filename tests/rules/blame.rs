//! Every error says whose fault it is, and that alone decides the exit code.

use crate::common::toy::toy_project;
use crate::common::{FAILS, Project, Ran, USES_APP, each, fails};

#[test]
fn a_missing_temporary_folder_is_the_set_ups_fault() {
    each(&["run", "run t.rhai", "explore --steps 1", "repl"], |line| {
        let project = Project::with(&[("t.rhai", &format!(r#"known_failure("x"); {USES_APP}"#))]);
        let mut command = project.command(&Vec::from_iter(line.split(' ')));
        Ran::of(command.env("TMPDIR", project.path("gone"))).exits(2).says("项目/gone");
    });
}

#[test]
fn a_temporary_folder_that_stops_taking_files_is_not_blamed_on_the_app() {
    let project = Project::with(&[("t.rhai", USES_APP)]);
    project.app("nebula", r#"rm -r "$TMPDIR"; exit 1"#);
    project.line("run t.rhai --app ./nebula").exits(2).says("temporary folder");
}

#[test]
fn a_subject_that_does_not_exist_is_exit_2_from_every_command() {
    let project = toy_project();
    each(
        &["run", "hunt --seconds 0.1", "minimize testdata/samples/toy.sample --grammar toy"],
        |line| {
            project.line(&format!("{line} --subject ./nosuch")).exits(2).says("the set-up's fault");
        },
    );
}

#[test]
fn a_run_with_a_wrong_target_and_a_broken_set_up_is_exit_2() {
    let project = toy_project();
    project.write("cases/a.rhai", FAILS);
    project.line("run cases").exits(1).says("rhaiform::wrong_answer (the target's fault)");
    project.line("run --subject ./nosuch").exits(2);
}

#[test]
fn a_thrown_map_may_have_values_of_any_type() {
    let ran = fails(r#"throw #{ message: "m", expected: 1, actual: [2], code: 7, help: () };"#);
    ran.says("× m").says("expected: 1").says("actual: [2]").lacks(r#""message""#);
}

#[test]
fn a_very_long_line_is_cut_around_the_place() {
    let padding = "let a = 1; ".repeat(5000);
    let ran = fails(&format!("{padding}{FAILS} {padding}"));
    ran.says("t.rhai:1:55025").says("to_equal(2)");
    assert!(ran.stdout.len() < 2000, "{}", ran.stdout);
}
