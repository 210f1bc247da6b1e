//! The engine, on small models that are wrong about the built-in runtime on purpose.

use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::common::{Project, Ran, wait_for};

/// The world is a count of renames to a name of two letters or more.
const MODEL: &str = r#"
at_start(|| {
    perform("let nebula = start_app();");
    look("let tab = nebula.window().tabs()[0];");
    look("let unused = nebula.describe();");
    0
});
operation("rename", #{ rule: "Renames are kept.", weight: 2 }, |count| {
    let name = pick(["a", "bb", "ccc", "dddd"]);
    perform(`tab.rename("${name}");`);
    if name.len() > 1 { count + 1 } else { count }
});
operation("focus", #{ rule: "Focus is harmless." }, |count| { perform("nebula.window().focus();"); count });
operation("fly", #{ rule: "Tabs fly.", needs: ["tab.fly"] }, |count| perform("fly();"));
"#;

fn explore(addition: &str, flags: &[&str]) -> (Project, Ran) {
    let project = Project::with(&[("m.rhai", &format!("{MODEL}{addition}"))]);
    let usual = ["explore", "m.rhai", "--seed", "1", "--jobs", "2", "--save", "out/found.rhai"];
    let ran = project.run(&[&usual, flags].concat());
    assert_eq!(project.temp().read_dir().unwrap().count(), 0, "{}", ran.text());
    (project, ran)
}

#[test]
fn a_clean_search_says_what_it_covered_and_its_seed_repeats_it() {
    let covered = |flags: &[&str]| {
        let (project, ran) = explore("", flags);
        ran.exits(0).says("seed: 1").says("90 steps in 3 walks").says("4 of 4 pairs");
        ran.says("fly: left out, as tab.fly is not advertised");
        assert!(!project.path("out/found.rhai").exists());
        project.json("report.json")["cases"]["m"]["operations"].take()
    };
    assert_eq!(covered(&["--steps", "90"]), covered(&["--steps", "90", "--seconds", "600"]));
}

#[test]
fn a_finding_is_shrunk_in_steps_and_arguments_and_reaches_every_output() {
    let wrong = r#"invariant("Three long names are too many.", |count| if count == 3 {
        check(`expect(tab.state().label, "the label").to_equal("");`);
    });"#;
    let (project, ran) = explore(wrong, &["--junit", "junit.xml", "--html", "page.html"]);
    let case = r#"//! Three long names are too many.
let nebula = start_app();
let tab = nebula.window().tabs()[0];
tab.rename("bb");
tab.rename("bb");
tab.rename("bb");

expect(tab.state().label, "the label").to_equal("");
"#;
    ran.exits(1).says("Shrunk to 3 steps").says("out/found.rhai:8").says("rhaiform run out/found");
    assert_eq!(project.read("out/found.rhai"), case);
    for output in ["junit.xml", "page.html"] {
        assert!(project.read(output).contains("Three long names are too many."), "{output}");
    }
    project.run(&["run", "--strict", "out/found.rhai"]).exits(1).says("the label").lacks("warning");
}

#[test]
fn an_app_that_dies_or_hangs_is_a_finding() {
    let dies = r#"operation("die", #{ rule: "" }, |count| { perform("nebula.kill();"); count });"#;
    let (project, ran) = explore(dies, &[]);
    ran.exits(1).says("Shrunk to 2 steps").says("the app has ended");
    assert!(project.read("out/found.rhai").contains("stays alive"));

    let hangs = r#"operation("hang", #{ rule: "" }, |count| { perform("sleep(600);"); count });"#;
    let (project, ran) = explore(hangs, &["--timeout", "4"]);
    ran.exits(1).says("Shrunk to 1 step").says("timed out");
    assert!(project.read("out/found.rhai").contains("timeout("));
}

#[test]
fn a_finding_that_does_not_replay_is_reported_as_such_with_its_trace() {
    let once = r#"invariant("Only once.", |count| if count == 2 && !path_exists("failed") {
        write_file("failed", "");
        look("let luck = 1;", || 0);
        check(`expect(luck, "luck").to_equal(1);`);
    });"#;
    let (project, ran) = explore(once, &["--steps", "12"]);
    ran.exits(1)
        .says("a finding that does not replay: broken rule: Only once.")
        .says("expected luck");
    assert!(!project.path("out/found.rhai").exists());
    assert!(project.read("report-artifacts/trace.jsonl").contains("tab.rename"));
}

#[test]
fn a_mistake_in_the_model_is_an_error_at_its_place() {
    for (mistake, words) in [
        ("let = 1;", "syntax error"),
        (r#"invariant("", |count| count.lenght());"#, "there is no function lenght"),
        (r#"invariant("", |count| check("tab.stat();"));"#, "in this code:"),
        (r#"invariant("", |count| check("expect(1);"));"#, "has no matcher"),
        (r#"invariant("", |count| expect(count).to_equal(-1));"#, "belongs in the code of"),
        (r#"invariant("", |count| only_if(false));"#, "can be given up"),
        (r#"operation("focus", #{ rule: "" }, |count| count);"#, "already an operation"),
        (r#"operation("x", #{ rule: "", wieght: 1 }, |count| count);"#, "`wieght`"),
        ("favour(#{ renme: 2 });", "`rename`"),
    ] {
        explore(mistake, &["--steps", "5"]).1.exits(2).says(words).says("m.rhai:15");
    }
    let project = Project::with(&[("empty.rhai", "")]);
    project.run(&["explore", "empty.rhai"]).exits(2).says("at least one `operation`");
    project.run(&["explore", "missing.rhai"]).exits(2).says("missing.rhai");
}

#[test]
fn it_refuses_to_attach() {
    Project::new().run(&["explore", "--attach"]).exits(2).says("would close your panes");
}

#[test]
fn ctrl_c_still_reports() {
    let telltale = r#"invariant("", |count| if count == 2 { write_file("under way", "") });"#;
    let project = Project::with(&[("m.rhai", &format!("{MODEL}{telltale}"))]);
    let mut command = project.command(&["explore", "m.rhai", "--seconds", "600", "--jobs", "2"]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for("a few steps", || project.path("under way").exists());
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(130).says("pairs of operations seen");
    assert!(project.json("report.json")["cases"]["m"]["steps"].as_u64() > Some(1));
    assert_eq!(project.temp().read_dir().unwrap().count(), 0);
}
