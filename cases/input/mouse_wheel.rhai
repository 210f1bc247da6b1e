//! While a program asks for mouse reports, it gets one for each line that the wheel turns.
import "lib/program" as programs;

const CSI = programs::CSI;
const REPORT_CLICKS = 1000;
const REPORT_DRAGS = 1002;
const REPORT_MOVES = 1003;
const SGR_FORM = 1006;
const ALTERNATE_SCREEN = 1049;

fn report(program, lines) {
    programs::input_from(program, || programs::scroll(program, lines))
}

requires("pane.scroll");
let program = programs::start();

// The old form has a byte each for the button, the column and the row, with 32 added to each.
// Button 64 is up and 65 is down, and a report counts cells from 1.
programs::set_mode(program, REPORT_CLICKS);
expect(report(program, 1), "a step up in the old form").to_equal(CSI + "M\x60\x25\x23");
expect(report(program, -1), "a step down in the old form").to_equal(CSI + "M\x61\x25\x23");

const UP = CSI + "<64;5;3M";
const DOWN = CSI + "<65;5;3M";
programs::set_mode(program, SGR_FORM);
expect(report(program, 1), "a step up in the SGR form").to_equal(UP);
expect(report(program, -3), "three steps down").to_equal(DOWN.repeat(3));
programs::reset_mode(program, REPORT_CLICKS);

for mode in [REPORT_DRAGS, REPORT_MOVES] {
    programs::set_mode(program, mode);
    expect(report(program, 1), `a step in mode ${mode}`).to_equal(UP);
    programs::reset_mode(program, mode);
}
programs::expect_no_input(program, "the input once reports are off", || programs::scroll(program, 1));

programs::set_mode(program, ALTERNATE_SCREEN);
programs::set_mode(program, REPORT_CLICKS);
expect(report(program, 1), "a step on the alternate screen").to_equal(UP);
