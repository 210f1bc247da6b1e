//! What a failed script tells its author.

use crate::common::Project;
use crate::tables::as_saved_on_windows;

#[test]
fn mistakes_have_a_place_and_the_nearest_name() {
    let project = Project::with(&[
        ("table/lib/util.rhai", "fn positive(n) {\n    expect(n).to_be_above(0);\n}"),
        ("table/lib/circle.rhai", "import \"circle\" as again;"),
    ]);
    project.all_fail(
        &[],
        &[
            ("let reply = #{ status: 1 };\nreply.stauts != \"error\"", "did you mean `status`?"),
            ("let count = 1; cuont", "did you mean `count`?"),
            ("expect(1).to_eqaul(1)", "did you mean `to_equal`?"),
            ("let x = 1; fn f() { x }", "never inside a `fn`"),
            ("let x = ;", "syntax error"),
            ("let x = null;", "Rhai writes this as `()`"),
            ("function f() {}", "Rhai writes this as `fn`"),
            ("let m = { a: 1 };", "a map starts with `#{`"),
            ("let s = 'text';", "double quotes"),
            (r#"let s = "\d";"#, "raw string"),
            ("1 + ()", "`+` does not work on (integer, ())"),
            ("let r = #{ a: () }; r.a.b", "use `?.b`"),
            (r#"launch(["true"]).pdi"#, "did you mean `pid`?"),
            (r#"launch(["true"]).stdout"#, "called as `process.stdout()`"),
            ("eventually(true)", "a closure starts with `||`"),
            (r#"let s = " a"; expect(s.trim()).to_equal("a")"#, "changes its string in place"),
            ("let case = 1;", "`case` is reserved"),
            ("[1][3]", "out of bounds"),
            ("import \"lib/utl\" as util;", "did you mean `lib/util`?"),
            ("import \"lib/util\" as util; util::positive(0);", "table/lib/util.rhai:2:"),
            ("import \"lib/circle\" as circle;", "imports itself"),
            (r#"critical("a");"#, "works only in suite.rhai"),
            (r#"throw "a\x1b[mb\x07\x00";"#, r"a\u{1b}[mb\u{7}\u{0}"),
        ],
    );
}

#[test]
fn a_failed_wait_shows_the_pane() {
    let (ran, _) = Project::new().case(
        r#"
        let pane = app().pane();
        pane.prompt("echo on-$((6 * 7))");
        eventually(|| pane.text().contains("on-42"));
        eventually(|| pane.text().contains("never"), 0.05);"#,
    );
    ran.exits(1).says("last held:").says("│ on-42");
}

#[test]
fn a_script_saved_on_windows_fails_at_the_same_place() {
    let (project, code) = (Project::new(), "let s = `é\n😀`;\n\texpect(s).to_equal(\"\");\n");
    let (_, plain) = project.case(code);
    assert!(plain["error"].as_str().unwrap().starts_with("t.rhai:3:12: "), "{plain}");
    for saved in as_saved_on_windows(code) {
        project.write("t.rhai", saved);
        project.run(&["run", "t.rhai"]).exits(1);
        assert_eq!(project.json("report.json")["cases"]["t"]["error"], plain["error"]);
    }
    project.write("t.rhai", b"// caf\xe9");
    project.run(&["run", "t.rhai"]).exits(1).says("save it as UTF-8");
}
