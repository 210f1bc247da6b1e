//! Whatever goes wrong with a puppet is a clear failure, which `known_failure` does not cover.

use super::{run, with_puppet};
use crate::common::{Project, each};

const KNOWN: &str = r#"known_failure("declared");"#;
const KILL: &str =
    r#"exec(["sh", "-c", `kill -KILL ${program.pid}`]); wait_for(|| !is_running(program.pid));"#;

#[test]
fn input_that_never_comes_is_shown_with_its_control_characters() {
    with_puppet(r#"pane.press("up"); pane.press("enter"); program.wait_for_input("\x1bOA", 1);"#)
        .exits(1)
        .says(r#"never received "\x1bOA""#)
        .says(r#""\x1b[A\r""#);
}

#[test]
fn a_death_fails_the_next_use_or_else_the_case_unless_it_is_expected() {
    each(&[r#"program.wait_for_input("x", 600);"#, "expect(1).to_equal(2);"], |then| {
        with_puppet(&format!("{KNOWN} {KILL} {then}")).exits(1).says("has died");
    });
    with_puppet(&format!(r#"{KILL} expect_error("puppet_died", || program.size());"#)).exits(0);
}

#[test]
fn one_that_never_starts_shows_its_pane() {
    let code = r#"let pane = app().pane(); pane.prompt("echo bu''sy; sleep 600");
        pane.wait_for_text("busy"); pane.puppet();"#;
    run(&Project::new(), &format!("{KNOWN} {code}"))
        .exits(1)
        .says("the puppet in pane 1 did not start within 10 s")
        .says("sleep 600");
}

#[test]
fn a_terminal_that_does_not_answer_the_status_query_fails_the_write() {
    let code = r#"let pid = app().snapshot().process_id;
        defer(|| { exec(["sh", "-c", `kill -CONT ${pid}`]); });
        exec(["sh", "-c", `kill -STOP ${pid}`]);
        program.write("x".repeat(500000));"#;
    with_puppet(&format!("{KNOWN} {code}"))
        .exits(1)
        .says("did not answer the puppet's status query");
}

#[test]
fn one_that_is_suspended_is_reported_and_then_killed() {
    let code = r#"each("n", [1], |n| {
            let program = app().pane().puppet();
            write_file("pid", `${program.pid}`);
            exec(["sh", "-c", `kill -STOP ${program.pid}`]);
            expect_error("puppet_hung", || program.size());
        });
        expect(is_running(parse_int(read_file("pid")))).to_be_false();"#;
    run(&Project::new(), code).exits(0);
}

#[test]
fn a_scripts_mistakes_are_named() {
    let rows = [
        ("pane.puppet();", "a puppet runs in pane 2 already"),
        ("puppets_in([app().pane(1), app().pane(1)]);", "a puppet runs in pane 1 already"),
        ("puppets_in([app().pane(1), start_app().pane()]);", "different apps"),
        ("puppets_in([1]);", "1 is not a pane"),
        ("let many = []; many.pad(64, pane); puppets_in(many);", "limit of 64 running puppets"),
        ("program.quit(256);", "256 is not an exit code"),
        (r#"program.quit(0); program.write("x");"#, "this puppet has quit"),
        (r#"program.wait_for_input("");"#, "waits for nothing"),
        (r#"program.write("x".repeat(17000000));"#, "over the limit of 16 MiB"),
    ];
    each(&rows, |(code, words)| {
        with_puppet(&format!("{KNOWN} {code}")).exits(1).says(words);
    });
}
