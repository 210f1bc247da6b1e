//! Puts exact bytes on an empty screen, whatever the pane's shell.
//!
//! A puppet writes them, so no shell has to quote them and no prompt is drawn over them.
import "../../lib/shell" as shell;

// Moves the cursor to the start of the next row.
export const NEXT_LINE = "\x1bE";

/// The bytes that move the cursor to a cell. Rows and columns count from 0, as in `screen.cell`.
fn at(row, column) {
    "\x1b[" + (row + 1) + ";" + (column + 1) + "H"
}

/// Opens a pane in a new tab, with a puppet in it. It skips the case if the runtime cannot report cells.
fn open() {
    requires("pane.read.screen.v1");
    let pane = shell::own_pane();
    pane.note("puppet", pane.puppet());
    shell::await_own_size(pane);
    pane
}

/// Clears the screen, prints the bytes from its top left, and returns the screen that results.
/// Leave the bottom row free, since on Windows a marker is printed there.
fn draw(pane, bytes) {
    const RESET_STYLE = "\x1b[m";
    const CLEAR_SCREEN = "\x1b[2J\x1b[H";
    const SAVE_CURSOR = "\x1b7";
    const RESTORE_CURSOR = "\x1b8";

    let puppet = pane.note("puppet");
    puppet.write(RESET_STYLE + CLEAR_SCREEN);
    if platform() == "windows" {
        // ConPTY may answer the puppet before the app has drawn anything, so also wait for a marker.
        // The cursor stops at the edge, so any row past the end means the bottom row.
        let marker = unique();
        puppet.write(bytes + SAVE_CURSOR + RESET_STYLE + at(998, 0) + marker + RESTORE_CURSOR);
        pane.wait_for_text(marker);
    } else {
        puppet.write(bytes);
    }
    pane.screen()
}

/// The same, in a new pane.
fn draw(bytes) {
    draw(open(), bytes)
}
