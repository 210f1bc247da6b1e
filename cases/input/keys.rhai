//! In the normal mode, each key sends the bytes that it does in xterm.
import "lib/program" as programs;

const CSI = programs::CSI;
const SS3 = programs::SS3;
const MODE = "normal mode";
let program = programs::start();

programs::expect_keys(program, MODE, #{ escape: "\x1b", enter: "\r", tab: "\t", backspace: "\x7f" });
programs::expect_keys(program, MODE, #{
    up: CSI + "A", down: CSI + "B", right: CSI + "C", left: CSI + "D", home: CSI + "H", end: CSI + "F",
});
programs::expect_keys(program, MODE, #{
    insert: CSI + "2~", delete: CSI + "3~", page_up: CSI + "5~", page_down: CSI + "6~",
});
programs::expect_keys(program, MODE, #{ f1: SS3 + "P", f2: SS3 + "Q", f3: SS3 + "R", f4: SS3 + "S" });
// These numbers skip 16 and 22.
programs::expect_keys(program, MODE, #{
    f5: CSI + "15~", f6: CSI + "17~", f7: CSI + "18~", f8: CSI + "19~",
    f9: CSI + "20~", f10: CSI + "21~", f11: CSI + "23~", f12: CSI + "24~",
});

let repeated = programs::input_from(program, || program.pane.press("left", 3));
expect(repeated, "a repeated key").to_equal((CSI + "D").repeat(3));
