//! The cases for the grid's known bugs fail on the built-in runtime, so this shows that they can pass.

use crate::common::Project;

/// Gives the oracle's screen in place of the app's.
const ORACLE_CANVAS: &str = r#"
    fn at(row, column) { "\x1b[" + (row + 1) + ";" + (column + 1) + "H" }
    fn draw(bytes) { expected_screen(bytes, 116, 30) }"#;

/// xterm.js has these bugs too, so the oracle cannot decide them.
const UNDECIDED: [&str; 2] = ["move_in_origin_mode", "restore_origin_mode"];

#[test]
fn each_case_for_a_known_bug_passes_on_the_oracles_screen() {
    let project = Project::new();
    project.copy("cases/screen");
    project.write("cases/screen/lib/canvas.rhai", ORACLE_CANVAS);
    project.write("cases/screen/lib/known.rhai", "fn may_fail(name) {}");
    let mut arguments = vec!["run".to_owned()];
    for entry in std::fs::read_dir(project.path("cases/screen")).unwrap() {
        let path = entry.unwrap().path();
        let is_for_a_bug = std::fs::read_to_string(&path).is_ok_and(|it| it.contains("may_fail("));
        if is_for_a_bug && !UNDECIDED.iter().any(|name| path.file_stem().unwrap() == *name) {
            arguments.push(path.to_str().unwrap().to_owned());
        }
    }
    project.run(&Vec::from_iter(arguments.iter().map(String::as_str))).exits(0).says("13 passed");
}
