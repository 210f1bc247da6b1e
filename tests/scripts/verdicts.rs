//! Ways for a script to end green without having passed, or red without having failed.

use crate::common::{FAILS, PASSES, Project, each, fails, passes};

#[test]
fn a_mistake_in_the_script_is_not_the_expected_error() {
    let mistakes = [
        r#"app().request("pane.splt")"#,
        r#"app().pane().request("pane.raed", #{})"#,
        "app().pane().resiez(5.0)",
        "app().snapshot().windoes",
        "[1][2]",
        "1 / 0",
        r#"parse_int("x") + nothing"#,
        r#"exec(["ls"], #{ cdw: "." })"#,
        r#"captures("", "(")"#,
    ];
    each(&mistakes, |mistake| drop(fails(&format!("expect_error(|| {mistake});"))));
    passes(r#"expect_error("method_not_found", || app().request("no.such"));"#);
    passes("expect_error(|| app().pane().resize(5.0));");
}

#[test]
fn exit_with_anything_but_zero_fails_wherever_it_is_called() {
    let exits = [
        "exit(1);",
        "exit(-1);",
        "exit(false);",
        r#"exit("failed");"#,
        "fn leave() { exit(1); } leave();",
        "[1].map(|n| exit(1));",
        "try { exit(1); } catch {}",
        "eventually(|| exit(1));",
        "expect_error(|| exit(1));",
        "defer(|| exit(1));",
        r#"Fn("exit").call(1);"#,
    ];
    each(&exits, |exit| {
        fails(&format!("{PASSES} {exit}")).says("exit");
    });
}

#[test]
fn exit_in_a_module_fails_the_case() {
    let project =
        Project::with(&[("lib/m.rhai", "exit(1);"), ("lib/f.rhai", "fn f() { exit(1); }")]);
    each(&[r#"import "lib/m";"#, r#"import "lib/f" as f; f::f();"#], |code| {
        project.case(&format!("{code} {PASSES}")).0.exits(1).says("exit");
    });
}

#[test]
fn a_comment_that_never_ends_is_a_syntax_error() {
    let openings = ["/*", "/* see logs/*.txt */", "/** a doc comment", "/* a /* b */", "/*/"];
    each(&openings, |opening| {
        let project = Project::with(&[("t.rhai", &format!("{PASSES}\n{opening}\n{FAILS}\n"))]);
        project.line("run t.rhai").exits(1).says("t.rhai:2:").says("comment");
        project.line("check t.rhai").exits(1).says("t.rhai:2:");
    });
}

#[test]
fn a_comment_that_never_ends_is_an_error_in_every_kind_of_script() {
    let rows = [("lib/m", "run", 1), ("suite", "run", 2), ("faults/f", "check", 1)];
    each(&rows, |(script, command, code)| {
        let case = format!(r#"import "lib/m"; {PASSES}"#);
        let project = Project::with(&[("cases/a.rhai", &case), ("cases/lib/m.rhai", "")]);
        project.write(&format!("cases/{script}.rhai"), "/* never closed\nthrow 1;");
        project.line(command).exits(code).says("comment");
    });
}

#[test]
fn what_only_looks_like_an_open_comment_is_left_alone() {
    let lookalikes = [
        "// logs/*.txt",
        r#"let a = "/*";"#,
        "let a = `${1}/*`;",
        r##"let a = #"/*"#;"##,
        "/* /* */ */",
    ];
    each(&lookalikes, |line| passes(&format!("{line}\n{PASSES}\n{line}")));
}

#[test]
fn a_later_verdict_never_hides_an_earlier_failure() {
    let scripts = [
        r#"expect(1); skip("x");"#,
        r#"expect(1); requires("no.such_method");"#,
        "expect(1); exit();",
        r#"expect(1); defer(|| skip("x"));"#,
        r#"defer(|| skip("x")); throw 1;"#,
        "defer(|| exit()); throw 1;",
        r#"defer(|| skip("x")); defer(|| { throw 1 });"#,
        r#"defer(|| expect(1)); skip("x");"#,
    ];
    each(&scripts, |code| drop(fails(code)));
}

#[test]
fn nothing_restarts_a_clock() {
    fails("defer(|| { matrix([], []); sleep(7); });").says("timed out after 5 s");
}

#[test]
fn a_time_out_inside_eventually_shows_the_last_attempt() {
    let waits = [
        r#"eventually(|| expect("wh" + "at is").to_equal("wh" + "at should be"), 600);"#,
        r#"eventually(|| { sleep(0.2); expect("wh" + "at is").to_equal("wh" + "at should be") }, 600);"#,
        r#"eventually(|| eventually(|| expect("wh" + "at is").to_equal("wh" + "at should be"), 600), 600);"#,
    ];
    each(&waits, |code| {
        let ran = Project::with(&[("t.rhai", code)]).line("run t.rhai --timeout 2");
        ran.exits(1).says("timed out").says("what is").says("what should be");
    });
}

#[test]
fn order_is_rhais_own_outside_suite_rhai() {
    passes("expect([3, 1, 2].order()).to_equal([1, 2, 3]);");
    passes(r#"expect(order(["b", "a"])).to_equal(["a", "b"]);"#);
    Project::new().pipe(&["repl"], "[3, 1, 2].order()[0] + 40\n").exits(0).says("41");
}

#[test]
fn a_method_that_the_script_requires_is_known_to_check() {
    let check = |code| Project::with(&[("t.rhai", code)]).line("check t.rhai");
    let uses = [
        r#"requires("x.y"); app().request("x.y");"#,
        r#"requires("x.y"); app().pane().request("x.y", #{});"#,
        r#"requires("x.y"); app().try_request("x.y");"#,
        r#"if app().supports("x.y") { app().request("x.y"); }"#,
    ];
    each(&uses, |code| {
        check(code).exits(0);
    });
    check(r#"requires("x.y"); app().request("x.z");"#).exits(1).says("x.z");
}

#[test]
fn wait_for_waits_until_there_is_something() {
    let refused = r#"app().try_request("pane.read", #{ pane_id: 999 })"#;
    each(&["()", "false", "[]", refused], |nothing| {
        passes(&format!(
            "let n = 0; expect(wait_for(|| {{ n += 1; if n < 3 {{ {nothing} }} else {{ n }} }})).to_equal(3);"
        ));
    });
    passes(r#"expect([wait_for(|| 0), wait_for(|| [0])]).to_equal([0, [0]]);"#);
    let never = Project::with(&[("t.rhai", "wait_for(|| ());")]);
    never.line("run t.rhai --timeout 0.5").exits(1);
}

#[test]
fn functions_of_one_name_in_two_files_are_kept_apart() {
    let module =
        r#"fn who() { "module" } fn ask() { who() } fn fail() { "é"; expect(1).to_equal(2) }"#;
    let case = |code| format!(r#"import "m" as m; fn who() {{ "case" }} {code}"#);
    let in_turn = r#"for n in 0..3 { expect([who(), who(), m::ask()]).to_equal(["case", "case", "module"]); }"#;
    let reversed = r#"for n in 0..3 { expect([m::ask(), m::ask(), who()]).to_equal(["module", "module", "case"]); }"#;
    let project = Project::with(&[("m.rhai", module)]);
    each(&[in_turn, reversed], |code| _ = project.case(&case(code)).0.exits(0));
    project.case(&case("m::fail();")).0.exits(1).says("m.rhai:1:69");
}
