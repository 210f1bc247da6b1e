//! How a puppet ends, and what it leaves.

use super::{START, run, with_puppet};
use crate::common::Project;

#[test]
fn it_quits_with_a_code_and_leaves_the_terminal_as_it_found_it() {
    let project = Project::new();
    project.copy("cases/lib");
    let code = r#"import "cases/lib/shell" as shell;
        let pane = shell::own_pane();
        let settings = shell::output(pane, "stty -g");
        let program = pane.puppet();
        program.write("\x1b[>1u\x1b[?1049h\x1b[?1;1000h\x1b[?25l\x1b[2;4r\x1b[31m");
        program.quit(7);
        expect(is_running(program.pid)).to_be_false();
        eventually(|| expect(pane.state().task_state).to_equal("idle"));
        pane.prompt("echo code-$?");
        pane.wait_for_text("code-7");
        expect(shell::output(pane, "stty -g")).to_equal(settings);

        program = pane.puppet();
        program.write("\x1b[?u\x1b[?1049$p\x1b[?1$p\x1b[?1000$p\x1b[?25$p\x1b[Hx");
        expect(program.received()).to_equal("\x1b[?0u\x1b[?1049;2$y\x1b[?1;2$y\x1b[?1000;2$y\x1b[?25;1$y");
        expect(pane.screen().cell(0, 0)).to_include(#{ text: "x", fg: "foreground" });"#;
    run(&project, code).exits(0);
}

#[test]
fn it_ends_after_later_defer_blocks_and_before_earlier_ones() {
    let code = r#"let pane = app().window().new_tab().pane();
        defer(|| { pane.close(); print("closed"); });
        let program = pane.puppet();
        defer(|| { program.write("bye"); print("wrote"); });"#;
    run(&Project::new(), code).exits(0).says("wrote").says("closed");
}

#[test]
fn it_ends_with_its_variant_and_with_a_case_that_fails_or_times_out() {
    let leaves = |ending| {
        format!(r#"let it = app().pane().puppet(); write_file("../pid", `${{it.pid}}`); {ending}"#)
    };
    let is_gone = r#"expect(is_running(parse_int(read_file("../pid")))).to_be_false();"#;
    for (code, first) in [
        (leaves("throw 1;"), "a failed"),
        (leaves("timeout(3); loop {}"), "a failed"),
        (format!(r#"each("n", [1], |n| {{ {} }}); {is_gone}"#, leaves("")), "a[1] passed"),
    ] {
        let project = Project::with(&[("cases/a.rhai", &code), ("cases/b.rhai", is_gone)]);
        project.line("run cases");
        assert_eq!(project.verdicts(), [first, "b passed"], "{code}");
    }
}

#[test]
fn quit_names_the_program_that_keeps_the_app_open() {
    with_puppet("app().quit();").exits(1).says("cannot quit while `puppet` runs in pane 2");
}

#[test]
fn a_tab_that_stays_busy_fails_the_case_that_opened_it() {
    let project = Project::new();
    project.copy("cases/lib");
    let code = r#"import "cases/lib/shell" as shell;
        let pane = shell::own_pane();
        pane.prompt("sleep 600");
        wait_for(|| pane.procs().processes.len() == 2);"#;
    run(&project, code).exits(1).says("is left open, because it still runs `sleep`");
}

#[test]
fn one_that_ends_with_its_app_is_no_failure() {
    for ending in ["app().kill();", "app().restart(); app().pane().puppet();"] {
        run(&Project::new(), &format!("{START} {ending}")).exits(0);
    }
}
