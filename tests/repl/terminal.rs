//! The REPL on a real PTY.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::common::{BINARY, Project, wait_for};

#[test]
fn editing_completion_history_and_ctrl_c() {
    let project = Project::new();
    let pty =
        native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::from_argv(vec![BINARY.into(), "repl".into()]);
    command.cwd(project.root());
    command.env("RHAIFORM_CACHE_DIR", project.path("cache"));
    command.env("SHELL", "/bin/bash");
    command.env("TERM", "xterm");
    command.env("CLICOLOR_FORCE", "1");
    command.env_remove("NO_COLOR");
    let mut repl = pty.slave.spawn_command(command).unwrap();

    let (mut screen, keyboard) = (
        pty.master.try_clone_reader().unwrap(),
        Arc::new(Mutex::new(pty.master.take_writer().unwrap())),
    );
    let unread = Arc::new(Mutex::new(String::new()));
    let (output, answers) = (unread.clone(), keyboard.clone());
    std::thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = screen.read(&mut chunk) {
            let text = String::from_utf8_lossy(&chunk[..length]);
            // The editor asks where the cursor is, as it would ask any terminal.
            let _ = answers
                .lock()
                .unwrap()
                .write_all("\x1b[1;1R".repeat(text.matches("\x1b[6n").count()).as_bytes());
            output.lock().unwrap().push_str(&text);
        }
    });
    let exchange = |keys: &str, expected: &[&str]| {
        keyboard.lock().unwrap().write_all(keys.as_bytes()).unwrap();
        for expected in expected {
            wait_for(expected, || {
                let mut unread = unread.lock().unwrap();
                unread.find(expected).map(|at| drop(unread.drain(..at + expected.len()))).is_some()
            });
        }
    };

    const PROMPT: &str = "> ";
    exchange("", &["Try :help", PROMPT]);
    exchange("let answer = [\r", &["\x1b[35mlet", "::: "]);
    exchange("6 * 7];\r", &["\x1b[?2004l", PROMPT]);
    exchange("answ\t", &["answer"]);
    exchange("\r", &["[42]", PROMPT]);
    exchange("app().request(\"runtime.desc\t", &["runtime.describe"]);
    exchange("\").protocol\r", &["nebula.runtime", PROMPT]);
    exchange("print(\"spin\" + \"ning\"); loop {}\r", &["spinning"]);
    exchange("\x03", &["interrupted", PROMPT]);
    exchange("\x1b[A\x1b[A\x1b[A\r", &["[42]", PROMPT]);
    exchange("connect(1, \"5d0c9e7a41b8f3260a97c4e1d83b6f52\"); 6 * 9\r", &["54", PROMPT]);
    exchange("connect(0, \"77c09e7a41b8f3260a97c4e1d83b6f99\")\r", &["is not a port", PROMPT]);
    exchange("\x04", &[]);
    assert!(repl.wait().unwrap().success());
    let history = project.read("cache/repl-history");
    assert!(history.contains("runtime.describe") && history.contains("connect(1, \"[token]\")"));
    assert!(!history.contains("41b8f326"), "{history}");
    let mode = std::os::unix::fs::MetadataExt::mode(
        &project.path("cache/repl-history").metadata().unwrap(),
    );
    assert_eq!(mode & 0o077, 0, "other users can read the history");
}
