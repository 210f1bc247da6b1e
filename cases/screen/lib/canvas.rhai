//! Puts exact bytes on an empty screen, whatever the pane's shell.
//!
//! The bytes go into a file, so no shell has to quote them. A small script prints that file and then
//! waits, so no prompt is drawn over them.
import "../../lib/shell" as shell;

// Moves the cursor to the start of the next row.
export const NEXT_LINE = "\x1bE";

/// The bytes that move the cursor to a cell. Rows and columns count from 0, as in `screen.cell`.
fn at(row, column) {
    "\x1b[" + (row + 1) + ";" + (column + 1) + "H"
}

/// Opens a pane in a new tab, for one `draw`. It skips the case if the runtime cannot report cells.
fn open() {
    requires("pane.read.screen.v1");
    let folder = temp_dir();
    let pane = shell::own_pane(#{ cwd: folder });
    pane.note("folder", folder);
    shell::await_own_size(pane);
    pane
}

/// Clears the screen, prints the bytes from its top left, and returns the screen that results.
/// Leave the bottom row free: "(drawn)" is printed there to show that all the bytes have arrived.
fn draw(pane, bytes) {
    const RESET_STYLE = "\x1b[m";
    const CLEAR_SCREEN = "\x1b[2J\x1b[H";
    const SAVE_CURSOR = "\x1b7";
    const RESTORE_CURSOR = "\x1b8";
    // The cursor stops at the edge, so any row past the end means the bottom row.
    let end_marker = SAVE_CURSOR + RESET_STYLE + at(998, 0) + "(drawn)" + RESTORE_CURSOR;

    let folder = pane.note("folder");
    write_file(folder + "/bytes", RESET_STYLE + CLEAR_SCREEN + bytes + end_marker);
    if platform() == "windows" {
        // Code page 65001 is UTF-8.
        write_file(folder + "/show.cmd", "@chcp 65001 >nul\r\n@type %1\r\n@pause >nul\r\n");
        pane.prompt(`cmd /d /c .\show.cmd bytes`);
    } else {
        // `stty` stops the PTY from changing line breaks and from echoing input.
        write_file(folder + "/show.sh", `stty -opost -echo; cat "$1"; read -r line`);
        pane.prompt("sh show.sh bytes");
    }
    pane.wait_for_text("(drawn)");
    pane.screen()
}

/// The same, in a new pane.
fn draw(bytes) {
    draw(open(), bytes)
}
