//! A pane runs a program from the app's PATH, lists it while it runs, and is busy until it ends.
import "../lib/shell" as shell;

fn program_names(pane) {
    pane.procs().processes.map(|process| process.display_name)
}

// The fake program is a shell script, and on Windows a script gets no process of its own.
only_on("linux", "macos");

// It saves its arguments, prints a greeting, and then waits in `cat` until its input ends.
let bin = temp_dir();
let script = ["#!/bin/sh", `echo "$@" > '${bin}/arguments'`, "echo agent is up", "cat", ""];
write_file(bin + "/fake-agent", script.join("\n"), #{ executable: true });
let nebula = start_app(#{ env: #{ PATH: bin + ":" + env("PATH") } });

// Use a second tab, so that closing the pane does not end the app.
let pane = nebula.window().new_tab().pane();
shell::ready(pane);
pane.prompt("fake-agent --resume 42");
pane.wait_for_text("agent is up");
expect(read_file(bin + "/arguments"), "the program's arguments").to_equal("--resume 42\n");

// Some systems list a script under the name of its shell, so look for its `cat` instead.
eventually(|| expect(program_names(pane), "the pane's programs").to_contain("cat"));
expect_error("confirmation_required", || pane.close());

pane.press("control+d");
eventually(|| expect(program_names(pane), "the programs left").not.to_contain("cat"));
shell::close(pane);
