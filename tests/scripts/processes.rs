//! However a run ends, what it started is gone, and nothing else is touched.

use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use sysinfo::{ProcessStatus, ProcessesToUpdate, System};

use crate::common::{BINARY, PASSES, Project, Ran, wait_for};

/// Starts children that are hard to find. Each adds its id to `$1` once it is in place.
const SPAWN_CHILDREN: &str = r#"trap '' HUP
stay='echo $$ >>"$0"; exec sleep 300'
sh -c "$stay" "$1" &
setsid sh -c "$stay" "$1" &
env -i sh -c "$stay" "$1" &
(${2-setsid} sh -c "$stay" "$1" &)
(env -i sh -c "$stay" "$1" &)
wait"#;

/// Starts such children from a pane, from `launch`, and from a launch with no environment.
const CASE: &str = r#"
    defer(|| write_file("deferred", ""));
    write_file("pids", "");
    let argv = [real_path("brood"), real_path("pids")];
    app().pane().prompt(`'${argv[0]}' '${argv[1]}'`);
    launch(argv);
    launch(["env", "-i"] + argv + [detach]);
    eventually(|| expect(find_all(read_file("pids"), "\n")).to_have_length(15), 60);
    write_file("ready", "");
"#;

fn is_running(pid: &str) -> bool {
    let pid = sysinfo::Pid::from_u32(pid.trim().parse().unwrap());
    let mut system = System::new().unwrap();
    system.refresh_processes(ProcessesToUpdate::Some(&[pid]), true);
    system.process(pid).is_some_and(|process| process.status() != ProcessStatus::Zombie)
}

fn signal(pid: impl ToString, signal: Signal) {
    kill(Pid::from_raw(pid.to_string().trim().parse().unwrap()), signal).unwrap();
}

fn start(ending: &str) -> (Project, Child) {
    start_with("setsid", ending)
}

/// `detach` runs the orphaned child that has no environment.
fn start_with(detach: &str, ending: &str) -> (Project, Child) {
    let case = format!("let detach = {detach:?};{CASE}{ending}");
    let project = Project::with(&[("a.rhai", &case), ("b.rhai", PASSES)]);
    project.script("brood", SPAWN_CHILDREN);
    let engine = project.command(&["run", "."]).stdout(Stdio::piped()).spawn().unwrap();
    wait_for("the brood", || project.path("ready").exists());
    (project, engine)
}

fn survivors(project: &Project) -> usize {
    project.read("pids").lines().filter(|pid| is_running(pid)).count()
}

#[track_caller]
fn ends_clean(project: &Project, engine: Child, code: i32) {
    Ran::from(engine.wait_with_output().unwrap()).exits(code);
    assert_eq!(survivors(project), 0);
    assert!(project.has_no_temporary_files() && project.path("deferred").exists());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the setsid program")]
fn nothing_outlives_a_pass_or_a_failure_and_another_run_is_untouched() {
    let (other, other_engine) = start(r#"eventually(|| path_exists("stop"), 100);"#);
    for (ending, code) in [("", 0), ("throw 1;", 1)] {
        let (project, engine) = start(ending);
        ends_clean(&project, engine, code);
    }
    assert_eq!(survivors(&other), 15);
    other.write("stop", "");
    ends_clean(&other, other_engine, 0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the setsid program")]
fn nothing_outlives_a_signal_and_the_report_says_why() {
    for stop in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let (project, engine) = start("sleep(600);");
        signal(engine.id(), stop);
        ends_clean(&project, engine, 130);
        let cases = &project.json("report.json")["cases"];
        assert!(cases["a"]["error"].as_str().unwrap().ends_with("interrupted"));
        assert_eq!(cases["b"]["reason"], "interrupted");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the setsid program")]
fn nothing_outlives_a_kill_of_the_engine() {
    // An orphan with neither environment nor session is known only to the engine that adopted it.
    let (project, mut engine) = start_with("env", "sleep(600);");
    engine.kill().unwrap();
    engine.wait().unwrap();
    wait_for("the clean-up", || survivors(&project) == 0 && project.has_no_temporary_files());
}

#[test]
fn a_program_ends_with_a_script_that_times_out() {
    let project =
        Project::with(&[("t.rhai", r#"exec(["sh", "-c", "sleep 300 & echo $! >pids; wait"]);"#)]);
    project.run(&["run", "t.rhai", "--timeout", "2"]).exits(1);
    assert_eq!(survivors(&project), 0);
    assert!(project.read("report.json").contains("timed out after 2 s"));
}

#[test]
fn exec_stops_an_orphan_that_has_no_environment() {
    Project::new().passes(
        r#"
        let pid = exec(["env", "-i", "sh", "-c", "sleep 300 & printf $!"]).stdout;
        eventually(|| exec(["sh", "-c", `kill -0 ${pid}`]).code != 0);"#,
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the setsid program")]
fn exec_stops_only_its_own_descendants_however_many_there_are() {
    let project = Project::new();
    project.script("brood", SPAWN_CHILDREN);
    project.passes(
        r#"
        let running = |file| find_all(read_file(file), "\\d+").filter(|pid| {
            exec(["grep", "-q", "^State:.[^Z]", `/proc/${pid}/status`]).code == 0
        });
        let until_five = |file| `until [ $(wc -l <${file}) = 5 ]; do sleep 0.05; done`;
        for others in [0, 300] {
            let ours = `ours${others}`;
            let theirs = `theirs${others}`;
            write_file(ours, "");
            write_file(theirs, "");
            // The other run's children start after ours, so their ids are in the range that is
            // scanned.
            launch(["sh", "-c", `until [ -s ${ours} ]; do sleep 0.05; done; ./brood ${theirs}`]);
            exec(["sh", "-c", `./brood ${ours} & ${until_five.call(ours)}; ${until_five.call(theirs)}
                for i in $(seq ${others}); do (:); done`]);
            expect(running.call(ours)).to_be_empty();
            expect(running.call(theirs)).to_have_length(5);
        }"#,
    );
}

#[test]
fn no_child_can_reach_the_terminal_that_the_engine_runs_in() {
    let project = Project::with(&[(
        "t.rhai",
        r#"
        expect(exec(["bash", "--norc", "-ic", "echo hi"]).stdout).to_equal("hi\n");
        let reader = launch(["sh", "-c", "(read line </dev/tty) || echo refused"]);
        eventually(|| expect(reader.stdout()).to_equal("refused\n"), 60);
        app().pane();"#,
    )]);
    let app = format!(r#"bash --norc -ic : && exec '{BINARY}' builtin runtime "$@""#);
    project.script("app", &app);
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(BINARY);
    command.args(["run", "t.rhai", "--app", "./app"]);
    command.cwd(project.root());
    let mut engine = terminal.slave.spawn_command(command).unwrap();
    let mut screen = terminal.master.try_clone_reader().unwrap();
    std::thread::spawn(move || std::io::copy(&mut screen, &mut std::io::sink()));
    assert!(engine.wait().unwrap().success(), "{}", project.read("report.json"));
}

#[test]
fn children_from_before_exec_and_their_orphans_are_left_alone() {
    let project = Project::with(&[(
        "t.rhai",
        r#"write_file("go", ""); eventually(|| path_exists("done"), 60);"#,
    )]);
    let wrapper = r#"
        sleep 300 & echo $! >pids
        (until [ -e go ]; do sleep 0.01; done; (sleep 300 & echo $! >>pids); : >done) &
        exec "$0" run t.rhai"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", wrapper, BINARY]).current_dir(project.root()).stdout(Stdio::null());
    assert!(shell.status().unwrap().success());
    assert_eq!(survivors(&project), 2);
    project.read("pids").lines().for_each(|pid| signal(pid, Signal::SIGKILL));
}
