//! The parts of a check run in the order in which they are written.

use crate::common::{Project, each, fails, passes};

/// Each call of `next.call()` gives a number that is one higher, starting at 1.
const COUNTER: &str = "let count = 0; let next = || { count += 1; count };";

#[test]
fn a_change_that_the_expected_value_makes_is_seen() {
    let code = "let size = 1; let grow = || { size += 1; size };
                expect(size).to_equal(grow.call());";
    fails(code).says("to equal 2");
}

#[test]
fn the_actual_value_is_worked_out_first_wherever_the_check_stands() {
    let checks = [
        "expect(next.call()).to_be_below(next.call());",
        r#"expect(next.call(), "the first").not.to_be_above(next.call());"#,
        "expect(next.call())\n    .to_be_close_to(next.call() - 1, next.call() - 3);",
        "expect(next.call()).to_equal(count);",
        "expect(`${next.call()}`).to_equal(`${next.call() - 1}`);",
        "if true {expect(next.call()).to_be_below(next.call())}expect(3).to_equal(count + 1);",
        "try {expect(next.call()).to_be_below(next.call());} catch { throw 1; }",
        "switch 1 { 1 | 2 | 3..5 => expect(next.call()).to_be_below(next.call()) }",
        "eventually(|| expect(next.call()).to_be_below(next.call()), 1);",
        "fn check(next) { expect(next.call()).to_be_below(next.call()) } check(next);",
        "expect(next.call()).to_be_below({ expect(next.call()).to_equal(count); 2 });",
    ];
    each(&checks, |check| passes(&format!("{COUNTER} {check}")));
}

#[test]
fn the_order_is_the_same_in_a_module_and_in_the_repl() {
    let check = "expect(next.call()).to_be_below(next.call());";
    let project = Project::with(&[
        ("lib/rising.rhai", &format!("fn check(next) {{ {check} }}")),
        ("t.rhai", &format!(r#"import "lib/rising" as rising; {COUNTER} rising::check(next);"#)),
    ]);
    project.line("run t.rhai").exits(0);
    project.pipe(&["repl"], format!("{COUNTER}\n{check}\n")).exits(0);
}

#[test]
fn an_expected_value_that_throws_leaves_no_check_without_a_matcher() {
    passes("fn missing() { throw 1; } expect_error(|| expect(1).to_equal(missing()));");
}

#[test]
fn messages_show_the_check_as_it_was_written() {
    let rows = [
        ("let n = 2; expect(1).to_equal(n);", "t.rhai:1:22", "to equal 2"),
        ("let n = 2; expect(1, 5).to_equal(n);", "t.rhai:1:12", "take (integer, integer)"),
        ("let n = 2; expect(1).own(n); fn own(n) {}", "t.rhai:1:12", "has no matcher"),
    ];
    each(&rows, |(code, place, words)| _ = fails(code).says(place).says(words).lacks("__"));
}

#[test]
fn a_check_may_follow_an_escaped_dollar_on_its_line() {
    let strings = [r"`a\${b}\${c}`", r"`\\${b}${1}`", r#""\\${b}""#, r##"#"\${b}"#"##];
    each(&strings, |string| {
        let start = format!("{COUNTER} let text = {string};");
        passes(&format!("{start} expect(next.call()).to_be_below(next.call());"));
        passes(&format!(r#"{start} if !text.contains("${{b}}") {{ throw text; }}"#));
    });
}

#[test]
fn a_scripts_own_expect_is_still_called() {
    passes(r#"fn expect(n) { [n] } let n = 1; if !expect(1).contains(n) { throw "not own"; }"#);
}
