//! Puts exact bytes on an empty screen, whatever the pane's shell.
//!
//! The bytes go into a file, so no shell has to quote them. A small script prints that file and then
//! waits, so no prompt is drawn over them.
import "../../lib/shell" as shell;

/// The bytes that move the cursor to a cell, counted from 0 as `screen.cell` counts.
fn at(row, column) {
    "\x1b[" + (row + 1) + ";" + (column + 1) + "H"
}

/// A pane in a new tab, for one `draw`. Skips the case where the runtime gives no cells.
fn open() {
    requires("pane.read.screen.v1");
    let folder = temp_dir();
    let pane = shell::own_pane(#{ cwd: folder });
    pane.note("folder", folder);
    shell::await_own_size(pane);
    pane
}

/// Prints the bytes from the top left of a cleared screen, and returns the screen after them.
/// The bottom row is taken: a word there shows that they have all arrived.
fn draw(pane, bytes) {
    let folder = pane.note("folder");
    let last_word = "\x1b7\x1b[m" + at(998, 0) + "(drawn)\x1b8";
    write_file(folder + "/bytes", "\x1b[m\x1b[2J\x1b[H" + bytes + last_word);
    if platform() == "windows" {
        write_file(folder + "/show.cmd", "@chcp 65001 >nul\r\n@type %1\r\n@pause >nul\r\n");
        pane.prompt(`cmd /d /c .\show.cmd bytes`);
    } else {
        write_file(folder + "/show.sh", `stty -opost -echo; cat "$1"; read -r line`);
        pane.prompt("sh show.sh bytes");
    }
    pane.wait_for_text("(drawn)");
    pane.screen()
}

/// The same, on a pane of its own.
fn draw(bytes) {
    draw(open(), bytes)
}
