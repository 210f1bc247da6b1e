//! On the alternate screen, the wheel presses the arrow keys for a program that takes no mouse reports.
import "lib/program" as programs;

const CSI = programs::CSI;
const APPLICATION_CURSOR = 1;
const ALTERNATE_SCROLL = 1007;
const ALTERNATE_SCREEN = 1049;

fn keys_from(program, lines) {
    programs::input_from(program, || programs::scroll(program, lines))
}

requires("pane.scroll");
let program = programs::start();

// Terminals differ on whether this mode starts on, so set it.
programs::set_mode(program, ALTERNATE_SCROLL);
programs::expect_no_input(program, "the input on the main screen", || programs::scroll(program, 1));

programs::set_mode(program, ALTERNATE_SCREEN);
expect(keys_from(program, 1), "a step up").to_equal(CSI + "A");
expect(keys_from(program, -2), "two steps down").to_equal(CSI + "B" + CSI + "B");

programs::set_mode(program, APPLICATION_CURSOR);
expect(keys_from(program, 1), "a step in application cursor mode").to_equal(programs::SS3 + "A");

programs::reset_mode(program, ALTERNATE_SCROLL);
programs::expect_no_input(program, "the input once the mode is off", || programs::scroll(program, 1));
