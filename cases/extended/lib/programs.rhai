//! Programs that every machine of a kind has, spelt so that any of its shells can start them.
import "../../lib/shell" as shell;

/// The argv that runs a line in the system's own shell.
fn system(line) {
    if is_windows() { ["cmd", "/d", "/c", line] } else { ["sh", "-c", line] }
}

/// The argv that prints the working folder.
fn print_folder() {
    system(if is_windows() { "cd" } else { "pwd" })
}

/// A command that ends with this exit code.
fn exit_with(code) {
    if is_windows() { `cmd /d /c exit ${code}` } else { `sh -c 'exit ${code}'` }
}

/// Starts a program that waits for a minute, and returns once it is running.
fn occupy(pane) {
    let dialect = shell::dialect(pane);
    let word = unique();
    let program = if is_windows() { "timeout /t 60" } else { "sh -c 'exec sleep 60'" };
    pane.prompt(shell::joining(dialect, word, "now") + dialect.then + program);
    // Until the line runs, a `sleep` in the pane could be one from the user's rc file.
    eventually(|| expect(pane.text(), "the sign that the line runs").to_contain(word + "now"));
    eventually(|| expect(waiters(pane), "the waiting programs").not.to_be_empty());
}

/// Presses Control+C, and fails unless that ends what `occupy` started.
fn interrupt(pane) {
    pane.press("control+c");
    eventually(|| expect(waiters(pane), "the programs left by control+c").to_be_empty());
}

/// Skips the case unless the pane's shell tells the runtime when its commands start and end.
fn require_integration(pane) {
    requires("pane.run");
    // Its hooks are in place by the time that it has shown a prompt.
    shell::expect_live(pane);
    try {
        wait_for(|| pane.state().task_state != "running", 2);
    } catch {
        skip("the shell has no integration");
    }
    try {
        pane.run(exit_with(0));
    } catch (error) {
        let signs = ["shell_integration_unavailable", "exit_code_unavailable", "run_not_started"];
        if error.get("code") in signs { skip("the shell has no integration"); }
        throw;
    }
}

private fn waiters(pane) {
    pane.procs().processes.filter(|process| process.display_name in ["sleep", "timeout"])
}

private fn is_windows() {
    env("OS") == "Windows_NT"
}
