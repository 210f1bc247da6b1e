//! A paste arrives between brackets while the program asks for that, and otherwise not at all.
import "lib/program" as programs;

const START = programs::CSI + "200~";
const END = programs::CSI + "201~";
const BRACKETED_PASTE = 2004;
let program = programs::start();
let pane = program.pane;

programs::set_mode(program, BRACKETED_PASTE);
expect(programs::input_from(program, || pane.paste("中\tx")), "a pasted word").to_equal(START + "中\tx" + END);
expect(programs::input_from(program, || pane.paste("a\nb\r\nc\n")), "pasted lines").to_equal(START + "a\rb\rc\r" + END);
expect(programs::input_from(program, || pane.type_text("typed")), "typed text").to_equal("typed");

// Nebula holds the Enter back until the screen changes, so the program must echo.
program.puppet.echo(true);
pane.request("pane.paste", #{ text: "sent", submit: true });
eventually(|| expect(program.puppet.received(), "a submitted paste").to_contain(START + "sent" + END + "\r"), 5);
program.puppet.echo(false);

programs::reset_mode(program, BRACKETED_PASTE);
programs::expect_no_input(program, "the input after a refused paste", || {
    expect_error("unsafe_input_mode", || pane.paste("unsafe\n"));
});
