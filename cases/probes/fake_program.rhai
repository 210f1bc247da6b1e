//! A pane runs a program from the app's PATH, lists it while it runs, and is busy until it ends.
import "../lib/shell" as shell;

fn program_names(pane) {
    pane.procs().processes.map(|process| process.display_name)
}

let nebula = start_app(#{ puppets: ["fake-agent"] });

// Use a second tab, so that closing the pane does not end the app.
let pane = nebula.window().new_tab().pane();
shell::ready(pane);
pane.prompt("fake-agent --resume 42");
let agent = nebula.wait_for_puppet("fake-agent");
expect(agent.args, "the program's arguments").to_equal(["--resume", "42"]);

agent.write("agent is up\r\n");
pane.wait_for_text("agent is up");
eventually(|| expect(program_names(pane), "the pane's programs").to_contain("fake-agent"));
expect_error("confirmation_required", || pane.close());

pane.press("control+d");
eventually(|| expect(agent.received(), "the program's input").to_contain("\x04"));
agent.quit(0);
eventually(|| expect(program_names(pane), "the programs left").not.to_contain("fake-agent"));
shell::close(pane);
