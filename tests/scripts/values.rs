//! A script's data reaches it, and comes back from a file, as it was.

use crate::common::{Project, each, fails, passes};

#[test]
fn every_float_survives_json() {
    passes(
        "for a in 1..120 { for b in [116.0, 7e30, 3e-20] { let n = a / b; expect(parse_json(to_json(n))).to_equal(n); } }",
    );
}

#[test]
fn a_big_integer_is_exact_or_an_error() {
    let numbers = [
        "18446744073709551615",
        "9223372036854775808",
        "-9223372036854775809",
        "123456789012345678901234567890",
    ];
    each(&numbers, |number| {
        for read in [r#"parse_json(read_file("n.json"))"#, r#"read_json("n.json")"#] {
            let project = Project::with(&[("n.json", &format!("[{number}]"))]);
            let (ran, case) = project.case(&format!("record(#{{ text: to_json({read}) }});"));
            assert!(ran.code == Some(1) || case["text"] == format!("[{number}]"), "{case}");
        }
    });
}

#[test]
fn numbers_that_differ_never_compare_equal() {
    let claims = [
        "expect(9007199254740993).to_equal(9007199254740992.0)",
        "expect([9007199254740993]).to_contain(9007199254740992.0)",
        "expect(9007199254740993).to_be_one_of([9007199254740992.0])",
        "expect(9007199254740993).to_be_at_most(9007199254740992)",
        "expect(9007199254740992).to_be_at_least(9007199254740993)",
        "expect(9007199254740993).to_be_close_to(9007199254740992, 0)",
        "expect(9223372036854775807).to_equal(9223372036854775808.0)",
        r#"expect(parse_json("18446744073709551615")).to_equal(parse_json("18446744073709551614"))"#,
    ];
    each(&claims, |claim| drop(fails(claim)));
    passes("expect(9007199254740993).to_be_above(9007199254740992); expect(2).to_equal(2.0);");
}

#[test]
fn redaction_never_changes_what_a_script_sees() {
    let zeros = "0".repeat(32);
    let port = r#"parse_int(read_file(app().config_dir + "/runtime.port").split()[0])"#;
    let seen = [
        "app().pane().exec([`echo`, text]).stdout",
        "exec([`echo`, text]).stdout",
        "{ app().pane().tab().rename(text); app().pane().tab().state().label }",
        "expect_error(|| { throw text }).message",
    ];
    each(&seen, |seen| {
        let project = Project::with(&[
            (
                "cases/a.rhai",
                &format!(
                    r#"expect_error("connection_closed", || connect({port}, "{zeros}").describe());"#
                ),
            ),
            (
                "cases/b.rhai",
                &format!(r#"let text = "{zeros}00000000"; expect({seen}).to_contain(text);"#),
            ),
        ]);
        project.line("run").exits(0);
    });
}

#[test]
fn the_token_that_a_script_sees_is_in_no_output() {
    let project = Project::with(&[(
        "t.rhai",
        r#"let token = read_file(app().config_dir + "/runtime.port").split()[1];
        write_file("token", token);
        let echoed = app().pane().exec(["echo", token]).stdout;
        write_file("echoed", echoed);
        print(echoed); record(#{ echoed: echoed }); save_artifact("echoed", echoed);
        expect(echoed).to_equal("something else");"#,
    )]);
    let ran = project.line("run t.rhai --output out/r.json --junit out/j.xml --html out/p.html");
    let token = project.read("token");
    assert_eq!(project.read("echoed").trim(), token);
    ran.exits(1).lacks(&token);
    assert!(project.texts_under("out").iter().all(|text| !text.contains(&token)));
}
