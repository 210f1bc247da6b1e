//! Under kitty's keyboard protocol, each key sends what the flags in force ask for.
//!
//! A plain Enter, Tab or Backspace is checked only with the flag for all keys. With the other flags
//! the protocol leaves them as they are, and Nebula's `pane.send_key` does not.
import "lib/program" as programs;

const CSI = programs::CSI;
const APPLICATION_CURSOR = 1;
const DISAMBIGUATE = 1;
const REPORT_RELEASES = 2;
const REPORT_ALL_KEYS = 8;
const QUERY_FLAGS = CSI + "?u";
const POP_FLAGS = CSI + "<u";

fn push_flags(program, flags) {
    program.puppet.write("\x1b[>" + flags + "u");
}

let program = programs::start();
push_flags(program, DISAMBIGUATE);
let flags = programs::answer_to(program, QUERY_FLAGS);
if flags == "" && programs::input_from(program, || program.pane.press("escape")) == "\x1b" {
    skip("the terminal does not have kitty's keyboard protocol");
}
expect(flags, "the reported flags").to_equal(CSI + "?1u");

programs::expect_keys(program, "kitty mode", #{
    escape: CSI + "27u",
    "control+a": CSI + "97;5u",
    "alt+control+z": CSI + "122;7u",
    "shift+enter": CSI + "13;2u",
    "shift+tab": CSI + "9;2u",
    "control+backspace": CSI + "127;5u",
    up: CSI + "A",
    "control+left": CSI + "1;5D",
    delete: CSI + "3~",
    "shift+f3": CSI + "13;2~",
});

push_flags(program, DISAMBIGUATE + REPORT_ALL_KEYS);
programs::set_mode(program, APPLICATION_CURSOR);
programs::expect_keys(program, "kitty mode for all keys", #{
    enter: CSI + "13u", tab: CSI + "9u", backspace: CSI + "127u", f1: CSI + "P", down: CSI + "B",
});
programs::reset_mode(program, APPLICATION_CURSOR);
program.puppet.write(POP_FLAGS);

// The 3 after the colon marks a release.
push_flags(program, DISAMBIGUATE + REPORT_RELEASES);
programs::expect_keys(program, "kitty mode with releases", #{ escape: CSI + "27u" + CSI + "27;1:3u" });
program.puppet.write(POP_FLAGS);

expect(programs::answer_to(program, QUERY_FLAGS), "the flags after a pop").to_equal(CSI + "?1u");
program.puppet.write(POP_FLAGS);
programs::expect_keys(program, "normal mode again", #{ escape: "\x1b" });
