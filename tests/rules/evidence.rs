//! Rule 1: a run is green only if something was checked, and all of it held.

use crate::common::toy::toy_project;
use crate::common::{FAILS, PASSES, Project, USES_APP, each, fails, passes};

#[test]
fn a_script_that_checks_nothing_fails() {
    let scripts = [
        "",
        "// throw",
        "let test = || expect(1).to_equal(2);",
        "for n in [] { expect(n).to_equal(2); }",
        "for n in [] { if n > 1 { throw 1; } }",
        "fn never() { if true { throw 1; } }",
        r#"print("throw");"#,
        r#"each("n", [], |n| expect(n).to_equal(1));"#,
    ];
    each(&scripts, |code| _ = fails(code).says("checked"));
}

#[test]
fn a_variant_is_judged_by_what_it_ran() {
    let scripts = [
        r#"import "lib/shell" as shell; each("n", [1], |n| {});"#,
        r#"each("n", [1], |n| {}); // throw"#,
        r#"if false { throw 1; } each("n", [1], |n| {});"#,
        r#"each("n", [1], |n| n == 1);"#,
        r#"each("n", [1], |n| { expect(n).to_equal(1); n == 2 });"#,
    ];
    each(&scripts, |code| {
        let project = Project::with(&[("t.rhai", code)]);
        project.copy_to("cases/lib", "lib").line("run t.rhai").exits(1).says("checked");
    });
}

#[test]
fn a_guard_that_starts_a_line_does_not_leak_into_a_module() {
    let project = Project::with(&[
        ("lib/one.rhai", "let unused = 1; fn one() { if false { throw 1; } 1 }"),
        ("t.rhai", "import \"lib/one\" as one; fn fail() { throw 1; }\none::one() == 1 || fail();"),
    ]);
    project.line("run t.rhai").exits(0);
}

#[test]
fn a_condition_that_guards_a_throw_is_a_check() {
    let guards = [
        "if 1 > 2 { throw 1; }",
        "if (1 + 1) == 2 { } else { throw 1; }",
        "if !true || -1 > 0 { exit(1); }",
        r#"switch "a" { "a" => (), _ => throw 1 }"#,
        "#{ a: 1 }.get(\"a\") ?? throw 1;",
        "for wrong in [] { throw wrong; }",
        "for n in [1] { if n == 1 { continue; } throw n; }",
        r#"try { parse_json("1"); } catch { throw "not JSON"; }"#,
        r#"fn fail(why) { throw why; } if 1 > 2 { fail("no"); }"#,
        r#"import "lib/own" as own; if 1 > 2 { own::fail("no"); }"#,
        r#"import "lib/own" as own; own::positive(1);"#,
        r#"each("n", [1, 2], |n| if n > 2 { throw n; });"#,
        "eventually(|| { if 1 > 2 { throw 1; } });",
    ];
    each(&guards, |code| {
        let module = "fn fail(why) { throw why; }\nfn positive(n) { if n < 1 { fail(n); } }";
        Project::with(&[("t.rhai", code), ("lib/own.rhai", module)]).line("run t.rhai").exits(0);
    });
    // What the engine adds before a guard does not move the place of a failure.
    fails("if 1 > 2 { throw 1; } if nosuch() { throw 2; }").says("t.rhai:1:26");
}

#[test]
fn a_request_a_wait_and_a_record_are_checks() {
    each(&["app().describe();", "eventually(|| true);", "record(#{ a: 1 });"], passes);
}

#[test]
fn an_answer_that_goes_nowhere_fails_beside_other_checks_too() {
    let dropped = [
        "app().panes().len() == 7;",
        "1 == 1; let a = 1;",
        "fn f() { 1 == 2; 3 } f();",
        "for n in [1] { n > 5; }",
        "if true { 1 == 2 } let a = 1;",
        r#""abc".contains("z"); let a = 1;"#,
        "5 in [1]; let a = 1;",
        "1 == 1 && 2 == 3; let a = 1;",
        "fn is_fine(n) { n == 2 } is_fine(1); let a = 1;",
        "false",
        "return false;",
        "|| expect(1).to_equal(2);",
        "defer(|| 1 == 2);",
        "return; expect(1).to_equal(2);",
        "fn test_it() { expect(1).to_equal(2); }",
        "fn main() { throw 1; } /* main */",
    ];
    each(&dropped, |code| _ = fails(&format!("{PASSES}\n{code}")).says("checked"));
    passes("fn test_it() { expect(1).to_equal(1); } test_it();");
    passes(
        "fn same(a, b) { a == b } let fine = if true { 1 == 1 } else { false }; expect(fine && same(1, 1)).to_be_true();",
    );

    let project = Project::with(&[
        ("t.rhai", "import \"m\" as m; m::f();"),
        ("m.rhai", "fn f() { app().describe() == 1; 2 }"),
    ]);
    project.line("run t.rhai").exits(1).says("m.rhai:1:");
    project.line("check t.rhai").exits(1).says("m.rhai:1:");
}

#[test]
fn each_expect_needs_a_matcher_of_its_own() {
    fails("for n in [1, 2] { let e = expect(n); if n == 2 { e.to_equal(2); } }").says("no matcher");
    passes(
        "let tries = 0; eventually(|| { let e = expect(1); tries += 1; if tries < 3 { throw 1; } e.to_equal(1); });",
    );
}

#[test]
fn eventually_does_not_take_nothing_for_success() {
    let attempts = [
        "app().panes().find(|p| p.id == 999)",
        "app().panes().filter(|p| p.id == 999)",
        r#"app().try_request("pane.read", #{ pane_id: 999 })"#,
        "|| false",
    ];
    each(&attempts, |attempt| drop(fails(&format!("{USES_APP} eventually(|| {attempt}, 0.1);"))));
    let attempts =
        ["expect(1).to_equal(1)", r#"{ app().pane().tab().rename("a"); () }"#, "app().pane()"];
    each(&attempts, |attempt| passes(&format!("eventually(|| {attempt});")));
}

#[test]
fn leaving_early_with_exit_fails() {
    each(&["exit();", "exit(0);", "fn leave() { exit(0); } leave();"], |exit| {
        fails(&format!("{PASSES} {exit} {FAILS}")).says("skip");
    });
}

#[test]
fn requiring_a_near_miss_fails_with_the_known_name() {
    each(&["pane.splt", "Pane.Split", "pane_split"], |typed| {
        fails(&format!(r#"requires("{typed}");"#)).says("pane.split");
        fails(&format!(r#"if app().supports("{typed}") {{ {FAILS} }}"#)).says("pane.split");
    });
    fails(r#"expect_error(|| app().request("hologram.project"));"#).says("method_not_found");
}

#[test]
fn a_suite_may_skip_whole_but_a_run_may_not() {
    let project = Project::with(&[
        ("one/a.rhai", r#"requires("hologram.project");"#),
        ("two/a.rhai", PASSES),
    ]);
    project.line("run one two --strict").exits(0).lacks("warning");
    project.line("run two one --strict").exits(0);
    project.line("run one").exits(2).says("nothing ran");
    assert_eq!(project.json("report.json")["build"]["conforms"], false);
}

#[test]
fn a_suite_rhai_that_ends_early_stops_the_run() {
    each(&[r#"skip("not today");"#, "exit();", r#"requires("hologram.project");"#], |ending| {
        let declarations = format!(r#"{ending} goldens("never read");"#);
        let project =
            Project::with(&[("cases/a.rhai", PASSES), ("cases/suite.rhai", &declarations)]);
        project.line("run").exits(2).says("suite.rhai:1:");
    });
}

#[test]
fn a_target_that_was_named_and_never_used_fails_the_run() {
    let project = Project::with(&[("cases/a.rhai", PASSES), ("other/a.rhai", USES_APP)]);
    project.app("nebula", "exec RUNTIME");
    each(
        &[
            "--subject ./missing",
            "--oracle shiki",
            "--app ./nebula",
            "--samples cases",
            "--shell bash",
            "--shard 1/2",
        ],
        |flag| {
            project.line(&format!("run {flag}")).exits(2).says("never used");
        },
    );
    project.line("run other cases --app ./nebula").exits(0);
}

#[test]
fn a_job_can_require_that_a_target_is_named() {
    let project = toy_project();
    project.write("cases/a.rhai", USES_APP);
    each(&["run", "run cases", "run matrices"], |line| {
        project.line(&format!("{line} --require-target")).exits(2).says("no app and no subject");
    });
    project.line("run cases --require-target --app builtin").exits(0);
    project.line("run matrices --require-target --subject builtin").exits(0);
}

#[test]
fn a_platform_shell_or_rule_that_checks_nothing_fails_the_run() {
    let project = Project::with(&[("cases/a.rhai", USES_APP)]);
    project.line("run --platform linx-x86_64").exits(2).says("linux");
    project.line("run --platform macos-arm64").exits(0);
    project.shell(r#"SHELL=/no/such/zsh "$0" run"#).exits(2).says("/no/such/zsh");
    project.add_goldens(r#""build.commit": "x""#).line("run").exits(2).says("build.commit");
}

#[test]
fn a_blank_sample_fails() {
    let project = toy_project();
    project.write("testdata/samples/toy.sample", "\n");
    project.line("run").exits(1).says("blank");
}

#[test]
fn plain_run_runs_every_suite_and_a_folder_names_those_that_it_leaves_out() {
    let project = Project::with(&[
        ("cases/a.rhai", USES_APP),
        ("cases/screen/deep/zz.rhai", FAILS),
        ("cases/lib/module.rhai", FAILS),
        ("cases/faults/fault.rhai", FAILS),
        ("cases/walks/model.rhai", "at_start(|| 1);"),
    ]);
    project.line("run").exits(1).says("zz").says("deep: 0 passed, 1 failed").lacks("walks");
    assert_eq!(project.verdicts(), ["a passed"]);
    assert_eq!(project.json("report.deep.json")["summary"]["failed"], 1);
    project.line("list").exits(0).says("zz").lacks("module");
    each(&["run cases", "--app builtin"], |line| {
        project.line(line).exits(0).says("Left out: cases/screen/deep.");
    });
}

#[test]
fn a_script_at_any_depth_finds_the_projects_subject() {
    let project = toy_project();
    project.edit(
        "highlighter.json",
        "{",
        r#"{ "subject": { "name": "mine", "command": "false" },"#,
    );
    each(&["matrices/slow/x.rhai", "matrices/slow/slower/x.rhai", "x.rhai"], |path| {
        project.write(path, project.read("matrices/core.rhai"));
        project.line(&format!("run {path}")).exits(1).says("subject: mine");
    });
}

#[test]
fn a_model_is_held_to_all_that_a_case_is() {
    let idle = [
        r#"invariant("Five.", |world| world.windows == 5);"#,
        r#"invariant("One.", |world| world.windows == 1);"#,
        r#"invariant("Five.", |world| check("1 == 5"));"#,
        r#"invariant("Five.", |world| check("let a = 1;"));"#,
        r#"invariant("Five.", |world| check("expect(1);"));"#,
        r#"invariant("Five.", |world| { expect(1); () });"#,
        r#"invariant("Five.", |world| check("nebula.snapshot().windwos"));"#,
        r#"invariant("Five.", |world| check("skip(\"no\")"));"#,
        r#"at_end(|world| world.windows == 5);"#,
        r#"known_failure("no");"#,
        r#"skip("no");"#,
    ];
    let model = r#"at_start(|| { perform("let nebula = start_app();"); #{ windows: 1 } });
        operation("focus", #{ rule: "Focus is harmless." }, |world| { perform("nebula.window().focus();"); world });"#;
    let explore = |code: String| {
        Project::with(&[("m.rhai", &code)]).line("explore m.rhai --steps 3 --jobs 1")
    };
    explore(model.into()).exits(0);
    each(&idle, |code| _ = explore(format!("{model}\n{code}")).exits(2));
    explore(model.replace(r#"perform("nebula.window().focus();");"#, ""))
        .exits(2)
        .says("nothing was checked");
}

#[test]
fn brackets_in_the_whitelist_are_literal() {
    let project = Project::with(&[
        ("cases/t1.rhai", "record(#{ n: 1 });"),
        ("cases/t.rhai", r#"each("v", [12], |v| record(#{ n: unique() }));"#),
    ]);
    project.add_goldens("").edit(
        "golden/whitelist.json",
        r#""time""#,
        r#""time", "cases.t[12].n": "random""#,
    );
    project.line("run --update-golden").exits(0);
    project.line("run").exits(0);
    project.write("cases/t1.rhai", "record(#{ n: 2 });");
    project.line("run").exits(1).says("cases.t1.n");
}

#[test]
fn a_hunt_needs_an_oracle_that_copes_with_the_samples() {
    let project = toy_project();
    let filter = r#"while IFS= read -r line; do case $line in *'if a'*) exit 3;; esac; printf '%s\n' "$line"; done"#;
    project.script("oracle", &format!("{filter} | '{}' builtin tokenizer", crate::common::BINARY));
    project.line("hunt --oracle ./oracle --seconds 0.1").exits(2).says("toy.sample");
}

#[test]
fn a_warning_is_in_every_output_and_fails_only_a_strict_run() {
    let project = Project::with(&[("cases/a.rhai", &format!("{PASSES}\nexit(0);"))]);
    let (ran, files) = project.with_every_output("run");
    ran.exits(0).says("::warning file=cases/a.rhai,line=2");
    assert_eq!(files.map(|text| text.contains("does nothing")), [true; 3]);
    let report = project.json("report.json");
    assert!(report["build"].to_string().contains("does nothing"), "{report}");
    assert!(
        !report["cases"].to_string().contains("does nothing"),
        "goldens would see it: {report}"
    );

    project.line("run --strict --junit junit.xml").exits(1);
    assert_eq!(project.junit_tests()[0].1, "failure");
    project.write("cases/suite.rhai", "strict();");
    project.line("run cases/a.rhai").exits(1);
}

#[test]
fn a_matrix_in_an_inner_suite_is_held_to_the_projects_lock() {
    let project = Project::new();
    project.line("init").exits(0);
    let matrix = r#"expect(matrix(["json"], ["nord"]).compare(subject()).rate).to_equal(1);"#;
    project.write("matrices/slow/core.rhai", matrix);
    project.line("lock").exits(0);
    project.line("run matrices/slow").exits(0);
    project.write("testdata/samples/json.sample", "[]\n");
    project.line("run matrices/slow").exits(1).says("json.sample");
}
