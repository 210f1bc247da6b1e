//! In a console, Ctrl-C stops a run in good order, and the REPL's editor takes a line.
let pane = app().pane();
let has_ended = || pane.procs().processes.all(|process| process.display_name != "rhaiform");

write_file("slow.rhai", `defer(|| write_file("deferred", "")); write_file("started", ""); sleep(600);`);
pane.prompt(`cd /d "${real_path(".")}"`);
pane.prompt("interruptible rhaiform run slow.rhai --output slow.json");
wait_for(|| path_exists("started"), 60);
pane.press("control+c");
wait_for(has_ended, 60);
expect(read_json("slow.json").cases.slow.error).to_contain("interrupted");
expect(path_exists("deferred")).to_be_true();

pane.prompt("rhaiform repl");
eventually(|| expect(pane.text()).to_match("(?s)Try :help.*> ?"), 60);
pane.prompt("6 * 7000");
eventually(|| expect(pane.text()).to_contain("42000"), 20);
pane.prompt(":quit");
wait_for(has_ended, 60);
