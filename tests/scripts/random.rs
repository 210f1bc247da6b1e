//! `--seed` repeats the scripts' random choices.

use crate::common::Project;

const DRAWS: &str = r#"record(#{
    decimal: random(),
    dice: [0, 0, 0, 0, 0, 0, 0, 0].map(|zero| random(1..=6)),
    picked: pick(["a", "b", "c"], |letter| if letter == "b" { 1 } else { 0 }),
    order: shuffled([1, 2, 3, 4, 5, 6, 7, 8]),
});"#;

#[test]
fn the_seed_in_a_report_repeats_a_script_whatever_runs_before_it() {
    let project = Project::with(&[("s/a.rhai", DRAWS), ("s/b.rhai", DRAWS)]);
    let draws = |arguments: &[&str]| {
        let ran = project.run(&[&["run"], arguments].concat());
        let mut report = project.json("report.json");
        let seed = report["build"]["seed"].to_string();
        ran.exits(0).says(&format!("seed: {seed}"));
        report["cases"]["b"]["duration_ms"].take();
        (seed, report["cases"]["b"].take())
    };
    let (seed, first) = draws(&["s"]);
    assert_eq!(first["picked"], "b");
    assert_eq!(draws(&["s/b.rhai", "--seed", &seed]).1, first);
    assert_ne!(draws(&["s", "--seed", &format!("1{seed}")]).1, first);
}

#[test]
fn nothing_to_draw_from_is_an_error() {
    let project = Project::new();
    project.case("random(3..3);").0.exits(1).says("there is no number in 3..3");
    project.case("pick([]);").0.exits(1).says("there is nothing to pick from");
    project.case("pick([1], |it| -1);").0.exits(1).says("-1 is not a weight");
}

#[test]
fn a_script_may_have_its_own_functions_and_variables_under_these_names() {
    let own = "fn pick(items) { items[0] } fn random() { 4 } fn check(it) { it } fn look(it) { it }
               let shuffled = pick([7, 8]);
               expect([shuffled, random(), check(1), look(2)]).to_equal([7, 4, 1, 2]);";
    let project = Project::with(&[("t.rhai", own)]);
    project.run(&["run", "--strict", "t.rhai"]).exits(0).lacks("seed");
    project.run(&["check", "t.rhai"]).exits(0);
}
