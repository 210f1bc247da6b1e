//! In application cursor mode (DECCKM), the plain cursor keys start with SS3, and no other key changes.
import "lib/program" as programs;

const CSI = programs::CSI;
const SS3 = programs::SS3;
const APPLICATION_CURSOR = 1;
const MODE = "application cursor mode";
let program = programs::start();

programs::set_mode(program, APPLICATION_CURSOR);
programs::expect_keys(program, MODE, #{
    up: SS3 + "A", down: SS3 + "B", right: SS3 + "C", left: SS3 + "D", home: SS3 + "H", end: SS3 + "F",
});
programs::expect_keys(program, MODE, #{ "control+up": CSI + "1;5A", page_up: CSI + "5~" });

programs::reset_mode(program, APPLICATION_CURSOR);
programs::expect_keys(program, "normal mode again", #{ up: CSI + "A" });
