//! Discovery, ownership, settings and what a pane inherits.

use std::fs;
use std::io::read_to_string;
use std::process::Stdio;

use serde_json::json;

use super::harness::{Home, Runtime};

#[test]
fn the_port_file_replaces_a_stale_one() {
    let home = Home::new();
    home.write("runtime.port", "0 stale 1\n");
    let runtime = home.start(&["--gpui"]);
    let line = fs::read_to_string(home.path("runtime.port")).unwrap();
    assert_eq!(line, format!("{} {} 1\n", runtime.port, runtime.token));
    assert_eq!(hex::decode(&runtime.token).unwrap().len(), 16);
    assert_eq!(runtime.snapshot()["process_id"], runtime.process.id());
}

#[test]
fn without_a_config_variable_it_names_a_folder_of_its_own_but_not_its_token() {
    let home = Home::new();
    let mut command = home.command();
    command.env("PEBREL_CONFIG_DIR", "").env("RHAIFORM_CACHE_DIR", home.path("cache"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut runtime = Runtime::spawn(&mut command, home.path("cache/runtime/runtime.port"));
    runtime.call("window.close", json!({}));
    assert_eq!(read_to_string(runtime.process.stdout.take().unwrap()).unwrap(), "");
    assert_eq!(
        read_to_string(runtime.process.stderr.take().unwrap()).unwrap(),
        format!("config folder: {}\n", home.path("cache/runtime").display())
    );
}

#[test]
fn a_second_launch_hands_over_to_the_owner() {
    let home = Home::new();
    let folder = home.folder("second");
    home.write("pebrel_settings.txt", "windowing_behavior=use_new\n");
    home.write("nebula_settings.txt", "shell=outranked-by-the-new-name\n");
    let runtime = home.start(&[]);
    let mut second = home.command();
    second.env_remove("PEBREL_CONFIG_DIR").env("NEBULA_CONFIG_DIR", home.path(""));
    assert!(second.args(["--working-directory", "second"]).status().unwrap().success());
    assert_eq!(runtime.snapshot()["windows"][1]["tabs"][0]["panes"][0]["cwd"], folder);
}

#[test]
fn a_shell_that_does_not_exist_is_an_error() {
    let home = Home::new();
    home.write("pebrel_settings.txt", "shell=no-such-shell\n");
    let output = home.command().output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("`no-such-shell`"));
}

#[test]
fn the_shell_setting_outranks_the_variable() {
    let home = Home::new();
    home.write("pebrel_settings.txt", "Shell = dash\r\n");
    home.start(&[]).await_program(1, "dash");
}

#[test]
fn a_shell_variable_that_names_no_program_is_reported() {
    let home = Home::new();
    let mut command = home.command();
    command.env("SHELL", "no-such-shell").stderr(Stdio::piped());
    let mut runtime = Runtime::spawn(&mut command, home.path("runtime.port"));
    runtime.call("window.close", json!({}));
    let log = read_to_string(runtime.process.stderr.take().unwrap()).unwrap();
    assert!(log.contains("in place of $SHELL: the shell `no-such-shell`"), "{log}");
}

#[test]
fn the_scrollback_setting_limits_history() {
    let home = Home::new();
    home.write("pebrel_settings.txt", "scrollback_lines=1000\n");
    let runtime = home.start(&[]);
    runtime.run(1, "seq 1200");
    assert_eq!(runtime.call("pane.read", json!({ "pane_id": 1 }))["history_available"], 1000);
}

#[test]
fn a_pane_knows_its_runtime_and_ignores_the_users_files() {
    let home = Home::new();
    home.write(".bashrc", "RC=read\n");
    let mut runtime = home.start(&[]);
    let text =
        runtime.run(1, r#"echo "<$RC $TERM_PROGRAM $NEBULA_PANE_ID $PEBREL_RUNTIME_ENDPOINT>""#);
    assert!(text.contains(&format!("< pebrel 1 {} {}>", runtime.port, runtime.token)), "{text}");
    runtime.open("pane.prompt", json!({ "pane_id": 1, "text": "exit" })).next();
    assert_eq!(runtime.await_exit(), Some(0));
    assert!(!home.path(".bash_history").exists());
}
