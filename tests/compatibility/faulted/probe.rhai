expect(app().describe().protocol_version, "the version").to_equal(1);
expect(app().send_line("{").ok, "the raw reply").to_be_false();
expect(app().subscribe().next().event, "the event").to_equal("runtime.snapshot");

let program = app().pane().puppet();
program.write("\x1b[H\x1b[6n");
expect(program.received(), "the answer").to_equal("\x1b[1;1R");
let hook = "nebula-hook/1 source=claude\n" + to_json(#{ hook_event_name: "Unknown" });
expect(program.send(program.env.PEBREL_NOTIFY_PIPE, hook), "the hook's reply").to_equal("\n");

let mark = app().config_dir + "/mark.json";
write_file(mark, "1");
app().restart();
expect(read_json(mark), "the mark").to_equal(1);
