//! What a puppet writes, receives and knows.

use std::io::{Read, Write};
use std::os::unix::net::UnixListener;
use std::thread;

use serde_json::Value;

use super::{START, run, with_puppet};
use crate::common::{Project, Ran, each};

#[test]
fn its_terminal_is_raw_and_silent() {
    with_puppet(
        r#"program.write("\x1b[2J\x1b[Ha\nb");
        pane.type_text("typed");
        for key in ["enter", "control+c", "control+z", "control+s", "control+d"] { pane.press(key); }
        expect(program.wait_for_input("\x04")).to_equal("typed\r\x03\x1a\x13\x04");
        expect(pane.screen()).to_equal("a\n b");"#,
    )
    .exits(0);
}

#[test]
fn a_write_has_been_taken_in_when_it_returns_and_only_its_own_status_is_hidden() {
    with_puppet(
        r#"program.write("a line of output\r\n".repeat(20000) + "the end");
        expect(pane.text()).to_contain("the end");
        expect(program.received()).to_equal("");
        program.write("\x1b[H\x1b[5n\x1b[6n");
        expect(program.received()).to_equal("\x1b[0n\x1b[1;1R");"#,
    )
    .exits(0);
}

#[test]
fn a_blob_is_written_as_it_is() {
    let project = Project::new();
    project.write("bytes", b"\x1b[2J\x1b[Ha\xffb");
    let code = r#"program.write(read_bytes("bytes")); expect(pane.screen()).to_equal("a\uFFFDb");"#;
    run(&project, &format!("{START} {code}")).exits(0);
}

#[test]
fn it_knows_its_size_of_the_moment_and_how_it_was_started() {
    with_puppet(
        r#"expect(program.size()).to_equal(#{ columns: 116, rows: 30 });
        pane.split("top_bottom");
        expect(program.size()).to_equal(#{ columns: 116, rows: 15 });
        expect(program.args).to_equal([]);
        expect(program.env.PEBREL_PANE_ID).to_equal(`${pane.id}`);
        expect(real_path(program.cwd)).to_equal(real_path(pane.state().cwd));
        expect(pane.procs().processes[-1]).to_include(#{ pid: program.pid, display_name: "puppet" });"#,
    )
    .exits(0);
}

#[test]
fn a_submitted_line_gets_its_enter_once_the_puppet_echoes() {
    with_puppet(
        r#"program.write("\x1b[2J\x1b[H");
        program.echo(true);
        pane.press("up");
        pane.prompt("hello 中");
        program.wait_for_input("hello 中\r");
        program.echo(false);
        pane.prompt("unseen");
        program.wait_for_input("unseen");
        program.write("");
        expect(program.received()).to_equal("\x1b[Ahello 中\runseen");
        expect(pane.screen()).to_equal("hello 中");"#,
    )
    .exits(0);
}

#[test]
fn it_sends_a_message_from_its_own_process_and_returns_the_reply() {
    let project = Project::new();
    let listener = UnixListener::bind(project.path("hook")).unwrap();
    let server = thread::spawn(move || {
        let (mut stream, mut message) = (listener.accept().unwrap().0, String::new());
        stream.read_to_string(&mut message).unwrap();
        stream.write_all(format!("got {message}\n").as_bytes()).unwrap();
    });
    let code = r#"expect(program.send(real_path("hook"), "one\ntwo")).to_equal("got one\ntwo\n");
        expect_error("puppet_send_failed", || program.send(real_path(".") + "/nobody", "x"));"#;
    run(&project, &format!("{START} {code}")).exits(0);
    server.join().unwrap();
}

#[test]
fn it_starts_from_a_folder_that_needs_quotes_in_any_shell_and_under_every_quirk() {
    each(&[("bash", ""), ("dash", ""), ("bash", "all")], |(shell, quirks)| {
        let code = format!(r#"{START} pane.press("up"); program.wait_for_input("\x1b[A");"#);
        let project = Project::with(&[("t.rhai", &code), ("it's $a 项/.keep", "")]);
        let mut command = project.command(&["run", "t.rhai", "--shell", shell]);
        command.env("TMPDIR", project.path("it's $a 项")).env("RHAIFORM_QUIRKS", quirks);
        Ran::of(&mut command).exits(0);
    });
}

#[test]
fn many_start_at_once_and_each_is_in_its_own_pane() {
    let code = r#"let window = app().window();
        let panes = [];
        for n in 0..32 { panes.push(window.new_tab().pane()); }
        for (program, n) in puppets_in(panes) {
            program.write(`\r\nnumber ${n}.`);
            expect(panes[n].text()).to_contain(`number ${n}.`);
        }"#;
    run(&Project::new(), code).exits(0);
}

#[test]
fn the_trace_has_every_order_and_no_environment() {
    let code = r#"program.write("hi"); pane.press("tab"); program.wait_for_input("\t");"#;
    let project = Project::with(&[("t.rhai", &format!("{START} {code}"))]);
    let mut command = project.command(&["run", "t.rhai", "--artifacts", "out"]);
    Ran::of(command.env("PASSWORD", "hunter2")).exits(0);
    let trace = project.read("out/trace.jsonl");
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut orders =
        Vec::from_iter(lines.filter_map(|line| {
            line["method"].as_str()?.strip_prefix("puppet.").map(str::to_owned)
        }));
    orders.dedup();
    assert_eq!(orders, ["start", "write", "received", "quit"]);
    assert!(trace.contains(r#""data":"hi""#) && trace.contains(r#"{"new":"\t"}"#), "{trace}");
    assert!(!trace.contains("hunter2"));
}

#[test]
fn it_lasts_from_one_entry_of_the_repl_to_the_next() {
    let entries =
        format!("{START}\npane.press(\"up\");\nprogram.wait_for_input(\"[A\").len() + 400\n");
    let project = Project::new();
    project.pipe(&["repl"], entries).exits(0).says("403");
    assert!(project.has_no_temporary_files());
}
