//! Asked about a mode (DECRQM), the terminal says whether it is on, off or unknown.
import "lib/program" as programs;

const CSI = programs::CSI;
const UNKNOWN = 0;
const ON = 1;
const OFF = 2;

/// `mode` starts with "?" if it is a private one.
fn expect_state(program, mode, state, what) {
    let answer = programs::answer_to(program, "\x1b[" + mode + "$p");
    expect(answer, `the report of mode ${mode} ${what}`).to_equal("\x1b[" + mode + ";" + state + "$y");
}

let program = programs::start();

// These are the cursor keys, autowrap, the cursor, mouse reports and their form, the alternate screen,
// bracketed paste, and insert mode.
for mode in ["?1", "?7", "?25", "?1000", "?1006", "?1049", "?2004", "4"] {
    program.puppet.write(CSI + mode + "h");
    expect_state(program, mode, ON, "once it is set");
    program.puppet.write(CSI + mode + "l");
    expect_state(program, mode, OFF, "once it is reset");
}
expect_state(program, "?31999", UNKNOWN, "which no terminal has");
