//! A puppet works in a Windows console, and sends to both kinds of named pipe.
let nebula = start_app(#{ puppets: ["claude"] });
let pane = nebula.pane();

let program = pane.puppet();
program.write("written 项\r\n");
pane.wait_for_text("written 项");
expect(program.size(), "the size").to_equal(#{ columns: 116, rows: 30 });

program.echo(true);
pane.prompt("typed 项😀");
program.wait_for_input("\r");
pane.press("control+c");
program.wait_for_input("\x03");
pane.press("control+z");
expect(program.wait_for_input("\x1a"), "the input").to_equal("typed 项😀\r\x03\x1a");

for kind in ["inbound", "duplex"] {
    let address = `\\.\pipe\` + unique();
    let server = launch(["pipe-server", kind, address]);
    server.wait_for_line("listening");
    expect(program.send(address, "hello"), "the reply").to_equal(if kind == "duplex" { "thanks" } else { "" });
    server.wait_for_line(`hello from ${program.pid}`);
}
program.quit(7);

// The shell can read and echo a line again.
pane.prompt("echo code-%errorlevel%");
pane.wait_for_text("code-7");

pane.prompt(`claude --resume "a b"`);
let agent = nebula.wait_for_puppet("claude");
expect(agent.args, "the arguments").to_equal(["--resume", "a b"]);
nebula.kill();
expect_error("puppet_died", || agent.size());
