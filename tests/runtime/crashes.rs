//! An app that ends, restarts or has gone.

use crate::common::{PASSES, Project, USES_APP, each, fails, passes};

/// A script that signals the app, and waits until it no longer answers.
fn signalling(signal: &str) -> String {
    format!(
        r#"let pid = app().snapshot().process_id;
        expect(exec(["sh", "-c", `kill -{signal} ${{pid}}`]).code).to_equal(0);
        eventually(|| !(exec(["ps", "-o", "stat=", "-p", `${{pid}}`]).stdout.captures("^\\s*[^Z\\s]").len() > 0));"#
    )
}

fn with_app(cases: &[(&str, &str)]) -> Project {
    let project = Project::with(cases);
    project.app("nebula", "ulimit -c 0; echo its last words >&2; exec RUNTIME");
    project
}

#[test]
fn a_signal_after_the_last_check_fails_the_run_with_the_apps_last_output() {
    each(&["ABRT", "KILL"], |signal| {
        let project = with_app(&[("cases/a.rhai", &signalling(signal))]);
        project.line("run --app ./nebula --junit junit.xml").exits(1).says("its last words");
        assert!(project.read("junit.xml").contains("its last words"));
        assert_ne!(project.json("report.json")["summary"]["failed"], 0);
    });
}

#[test]
fn a_crash_fails_the_run_whatever_follows_it() {
    let crash = signalling("ABRT");
    let later = [PASSES, r#"skip("no");"#, "app().restart();", "app().kill();"];
    each(&later, |later| {
        let in_the_next_case = with_app(&[("cases/a.rhai", &crash), ("cases/b.rhai", later)]);
        in_the_next_case.line("run --app ./nebula").exits(1).says("its last words");
        let in_the_same_case = with_app(&[("cases/a.rhai", &format!("{crash} {later}"))]);
        in_the_same_case.line("run --app ./nebula").exits(1).says("its last words");
    });
}

#[test]
fn an_exit_code_that_nobody_collected_fails_the_run() {
    let project = Project::with(&[(
        "cases/a.rhai",
        r#"eventually(|| app().window().close());
        eventually(|| expect(path_exists("../ended")).to_be_true());
        sleep(0.5);"#,
    )]);
    let ended = project.path("ended");
    project.app("nebula", &format!("RUNTIME; echo bad luck >&2; : >'{}'; exit 3", ended.display()));
    project.line("run --app ./nebula").exits(1).says("bad luck");

    project.write(
        "cases/a.rhai",
        "eventually(|| app().window().close()); expect(app().wait_for_exit(30)).to_equal(3);",
    );
    project.line("run --app ./nebula").exits(0);
}

#[test]
fn an_end_that_the_script_caused_or_collected_is_no_failure() {
    let collected =
        format!("{} expect(app().wait_for_exit(30)).to_equal(137);", signalling("KILL"));
    each(&["app().kill();", "app().restart();", &collected], |ending| {
        passes(&format!("{USES_APP} {ending}"));
    });
}

#[test]
fn an_app_that_has_gone_is_not_the_expected_error() {
    let gone = "let pane = app().pane(); app().kill();";
    each(&["pane.resize(5.0)", "app().describe()", "pane.text()", "app().subscribe()"], |call| {
        fails(&format!("{gone} expect_error(|| {call});"));
    });
    passes(&format!(r#"{gone} expect_error("unreachable", || pane.resize(5.0));"#));
}

#[test]
fn an_app_that_never_started_is_not_the_expected_error() {
    let project = Project::with(&[("t.rhai", "expect_error(|| app().pane().resize(5.0));")]);
    project.script("nebula", "exit 0");
    project.line("run t.rhai --app ./nebula").exits(1);
}

#[test]
fn a_handle_from_before_a_restart_is_an_error() {
    let rows = [
        ("app().window().tabs()[0]", "old.close()"),
        ("app().window().tabs()[0]", r#"old.rename("x")"#),
        ("app().pane()", "old.text()"),
        ("app().pane()", r#"old.request("pane.read", #{})"#),
        ("app().panes()[0]", "old.is_open()"),
        ("app().window()", "old.new_tab()"),
    ];
    each(&rows, |(handle, usage)| {
        let stale = format!("let old = {handle}; app().restart(); app().window().new_tab();");
        fails(&format!("{stale} {usage};")).says("restart");
        fails(&format!("{stale} expect_error(|| {usage});"));
    });
}

#[test]
fn a_restart_in_a_defer_gets_the_start_up_limit() {
    let project = Project::with(&[
        (
            "cases/a.rhai",
            &format!(r#"{USES_APP} write_file("../slow", ""); defer(|| app().restart());"#),
        ),
        ("cases/b.rhai", USES_APP),
    ]);
    let slow = project.path("slow");
    project.app("nebula", &format!("[ -e '{}' ] && sleep 6; exec RUNTIME", slow.display()));
    project.line("run --app ./nebula").exits(0);
}

#[test]
fn a_case_that_leaves_the_app_down_does_not_fail_the_next() {
    let closes = "eventually(|| app().window().close()); app().wait_for_exit(30);";
    each(
        &["app().kill();", closes, "app().kill(); throw 1;", &signalling("KILL")],
        |leaves_down| {
            let project = with_app(&[("cases/a.rhai", leaves_down), ("cases/b.rhai", USES_APP)]);
            let ran = project.line("run --app ./nebula");
            assert_eq!(
                project.json("report.json")["cases"]["b"]["status"],
                "passed",
                "{}",
                ran.text()
            );
        },
    );
}
