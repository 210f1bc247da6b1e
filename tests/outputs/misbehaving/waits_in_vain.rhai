let pane = app().pane();
pane.prompt("printf '%s\\n' '::error::pane' '<script>alert(1)</script>' $PEBREL_RUNTIME_ENDPOINT; echo do''ne");
eventually(|| expect(pane.text()).to_contain("done"));
save_artifact("../port", read_file(app().config_dir + "/runtime.port"));
write_file("token", read_file(app().config_dir + "/runtime.port").split(" ")[1]);
record(#{ leak: read_file("token") });
eventually(|| expect(pane.text()).to_contain("never"), 0.05);
