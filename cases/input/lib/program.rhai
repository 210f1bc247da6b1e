//! A program in a pane, which shows exactly what the terminal sends to it.
//!
//! A program is a map with a `pane` and the `puppet` that runs in it.
import "../../lib/shell" as shell;

// Most control sequences start with CSI, and those of some keys with SS3.
export const CSI = "\x1b[";
export const SS3 = "\x1bO";

/// Starts a program in a new tab. It skips the case on Windows, where ConPTY stands between the
/// terminal and the program, and translates the bytes.
fn start() {
    only_on("linux", "macos");
    let pane = shell::own_pane();
    #{ pane: pane, puppet: pane.puppet() }
}

/// Turns one of the terminal's private modes on (DECSET).
fn set_mode(program, mode) {
    program.puppet.write(`${global::CSI}?${mode}h`);
}

/// Turns one of them off (DECRST).
fn reset_mode(program, mode) {
    program.puppet.write(`${global::CSI}?${mode}l`);
}

/// All that the program receives because of the action, or "" if nothing comes within 5 s.
fn input_from(program, action) {
    let puppet = program.puppet;
    let earlier = puppet.received().len();
    action.call();
    let started = timestamp();
    wait_for(|| puppet.received().len() > earlier || started.elapsed > 5.0);
    // A write returns once the terminal has answered it, and so after any input that was on its way.
    puppet.write("");
    puppet.received().sub_string(earlier)
}

/// Fails if the action sends the program anything. Text typed afterwards must be the first to arrive.
fn expect_no_input(program, what, action) {
    let input = input_from(program, || {
        action.call();
        program.pane.type_text("end");
    });
    expect(input, what).to_equal("end");
}

/// Presses each key of a map, and fails unless it sends the bytes that the map gives for it.
/// `mode` is how a failure names the terminal's mode.
fn expect_keys(program, mode, keys) {
    for key in keys.keys() {
        let input = input_from(program, || program.pane.press(key));
        expect(input, `${key} in ${mode}`).to_equal(keys[key]);
    }
}

/// Writes a query, and returns the terminal's answer, or "" if it gives none.
fn answer_to(program, query) {
    let earlier = program.puppet.received().len();
    program.puppet.write(query);
    program.puppet.received().sub_string(earlier)
}

/// Turns the wheel by some lines, over the cell at column 4 and row 2. Above 0 is up.
fn scroll(program, lines) {
    program.pane.request("pane.scroll", #{ lines: lines, column: 4, row: 2 });
}
