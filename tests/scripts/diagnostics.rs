//! What a failed script tells its author.

use crate::common::{Project, as_saved_on_windows};

#[test]
fn mistakes_have_a_place_and_the_nearest_name() {
    let project = Project::with(&[
        ("table/lib/util.rhai", "fn positive(n) {\n    expect(n).to_be_above(0);\n}"),
        ("table/lib/circle.rhai", "import \"circle\" as again;"),
    ]);
    project.all_fail(
        &[],
        &[
            (
                "let reply = #{ status: 1 };\nlet failed = reply.stauts != \"error\";",
                "did you mean `status`?",
            ),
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
    ran.exits(1).says("last held:").says("│   on-42");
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

#[test]
fn habits_from_python_and_javascript_get_their_own_next_step() {
    let rows = [
        ("# a comment\nlet a = 1;", "a comment starts with `//`"),
        ("let a = 1; # why", "a comment starts with `//`"),
        ("let a = true; let b = true; if a and b { }", "`&&`"),
        ("let a = true; let b = a or false;", "`||`"),
        ("let a = true; if not a { }", "`!`"),
        (r#"let m = {"k": 1};"#, "a map starts with `#{`"),
        (r#"record({"k": 1});"#, "a map starts with `#{`"),
        ("eventually(() => true);", "a closure is written `|| …`"),
        ("[1].map(x => x + 1);", "a closure is written `|| …`"),
        ("let x = None;", "Rhai writes this as `()`"),
        ("let x = True;", "Rhai writes this as `true`"),
        ("assert 1 == 1;", "a check is written `expect(a)"),
        ("assert(1 == 1);", "a check is written `expect(a)"),
        ("assert_eq(1, 1);", "a check is written `expect(a)"),
        ("expect(1).toBe(1);", "did you mean `to_equal`?"),
        ("expect(1).not.to_be(2);", "did you mean `to_equal`?"),
        ("expect([1]).toHaveLength(1);", "did you mean `to_have_length`?"),
        (r#"let a = 1; print(f"{a}");"#, "backticks"),
        ("if 1 === 1 { }", "`==`"),
    ];
    let project = Project::new();
    project.all_fail(&[], &rows);
    let checked = project.run(&["check", "table"]);
    for (code, help) in rows {
        assert!(checked.stdout.contains(help), "`check` lacks {help:?} for {code}");
    }
}

#[test]
fn a_suggestion_fits_its_receiver() {
    let ran = Project::new().all_fail(
        &[],
        &[
            ("app().pid", "App has: config_dir, "),
            ("app().config_dri", "did you mean `config_dir`?"),
            ("app().pane().resise(0.5)", "did you mean `resize`?"),
            ("eventually(|| app().pane().idd > 0, 600)", "did you mean `id`?"),
            ("[1].length", "did you mean `len`?"),
            (r#"app().pane().split("right")"#, r#""left_right" and "top_bottom""#),
            (r#"app().pane().wait("idle", 30)"#, "30 is not a time limit"),
            (r#"app().pane().wait("idle", 0.5)"#, "not a time limit"),
        ],
    );
    ran.lacks("`pad`");
}

#[test]
fn a_difference_is_aligned_and_short() {
    let lines = "let all = []; for n in 1..=600 { all.push(`line-${n}`); }\n";
    let (ran, _) = Project::new().case(&format!("{lines}expect(all.extract(12)).to_equal(all);"));
    ran.exits(1)
        .says("the value: 12 of 600 items are missing")
        .says("expected 600 items, found 588")
        .says(r#"missing 12 items, at [0] to [11]: "line-1", "line-2", … "line-12""#)
        .lacks("line-13");
}

#[test]
fn waiting_is_suggested_only_where_it_could_help() {
    let hint = "check it inside `eventually";
    for (code, could_help) in [
        (r#"expect(app().pane().text()).to_contain("later")"#, true),
        (r#"expect(find_all(app().pane().text(), "later")).not.to_be_empty()"#, true),
        (r#"expect(app().panes(), "what ran").to_be_empty()"#, false),
        (r#"expect(app().describe().protocol).not.to_contain("nebula")"#, false),
        (r#"expect(app().panes().len()).to_equal(0)"#, false),
        ("expect(1 + 1).to_equal(3)", false),
    ] {
        let (ran, _) = Project::new().case(code);
        assert_eq!(ran.exits(1).stdout.contains(hint), could_help, "{code}");
    }
}
