//! A pane runs a program from the app's PATH, lists it while it runs, and is busy until it ends.
import "../lib/shell" as shell;

// On Windows a script has no process of its own name.
only_on("linux", "macos");

let bin = temp_dir();
let script = ["#!/bin/sh", `echo "$@" > '${bin}/arguments'`, "echo agent is up", "cat", ""];
write_file(bin + "/fake-agent", script.join("\n"), #{ executable: true });
let nebula = start_app(#{ env: #{ PATH: bin + ":" + env("PATH") } });

// In a second tab, so that closing it does not end the app.
let pane = nebula.window().new_tab().pane();
shell::ready(pane);
pane.prompt("fake-agent --resume 42");
pane.wait_for_text("agent is up");
expect(read_file(bin + "/arguments"), "the program's arguments").to_equal("--resume 42\n");

// Systems differ on whether a script goes by its own name, so look for the program that it waits in.
let programs = || pane.procs().processes.map(|process| process.display_name);
eventually(|| expect(programs.call(), "the pane's programs").to_contain("cat"));
expect_error("confirmation_required", || pane.close());

pane.press("control+d");
eventually(|| expect(programs.call(), "the programs left").not.to_contain("cat"));
shell::close(pane);
