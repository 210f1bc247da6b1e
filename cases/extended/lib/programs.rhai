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

/// Presses Control+C, and fails unless that reaches the puppet. The puppet then ends as an
/// interrupted program does.
fn interrupt(pane, puppet) {
    pane.press("control+c");
    eventually(|| expect(puppet.received(), "the input after control+c").to_contain("\x03"));
    puppet.quit(130);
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

private fn is_windows() {
    platform() == "windows"
}
