//! Starts standard programs of the operating system, in a way that works from any shell.
import "../../lib/shell" as shell;

/// The argv that runs a line in the system's own shell.
fn in_system_shell(line) {
    if is_windows() { ["cmd", "/d", "/c", line] } else { ["sh", "-c", line] }
}

/// The argv that prints the working folder.
fn print_folder() {
    in_system_shell(if is_windows() { "cd" } else { "pwd" })
}

/// A command that ends with this exit code.
fn exit_with(code) {
    if is_windows() { `cmd /d /c exit ${code}` } else { `sh -c 'exit ${code}'` }
}

/// Starts a program that sleeps for a minute, and returns once it is running.
fn start_sleeping(pane) {
    let dialect = shell::dialect(pane);
    let word = unique();
    let program = if is_windows() { "timeout /t 60" } else { "sh -c 'exec sleep 60'" };
    pane.prompt(shell::joining(dialect, word, "now") + dialect.then + program);
    // The shell's start-up files may run a `sleep` of their own, so first wait until this line runs.
    eventually(|| expect(pane.text(), "the sign that the line runs").to_contain(word + "now"));
    eventually(|| expect(sleeping_programs(pane), "the sleeping programs").not.to_be_empty());
}

/// Presses Control+C, and fails unless that ends the program from `start_sleeping`.
fn interrupt(pane) {
    pane.press("control+c");
    eventually(|| expect(sleeping_programs(pane), "the programs left by control+c").to_be_empty());
}

/// Skips the case unless the pane's shell tells the runtime when its commands start and end.
fn require_integration(pane) {
    requires("pane.run");
    // The shell's integration is set up once it has run a command and shown a prompt.
    shell::expect_live(pane);
    // Without integration, the runtime may never learn that the command has ended.
    try {
        wait_for(|| pane.state().task_state != "running", 2);
    } catch {
        skip("the shell has no integration");
    }
    try {
        pane.run(exit_with(0));
    } catch (error) {
        let no_integration_codes = ["shell_integration_unavailable", "exit_code_unavailable", "run_not_started"];
        if error.get("code") in no_integration_codes { skip("the shell has no integration"); }
        throw;
    }
}

private fn sleeping_programs(pane) {
    pane.procs().processes.filter(|process| process.display_name in ["sleep", "timeout"])
}

private fn is_windows() {
    platform() == "windows"
}
