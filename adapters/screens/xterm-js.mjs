// One half of the screen oracle: xterm.js. Besides the screen, it says whether the input is one that no standard
// settles, whether it goes on from a pending wrap, and where the cursor is along the way.

import { directColour, paletteColour, readRows, requirePinned, serve, spell } from "./protocol.mjs";
import { splitInput, whyUnsettled } from "./unsettled.mjs";

/** @import { Request } from "./protocol.mjs" */

const { Terminal } = requirePinned("@xterm/headless");
const { Unicode11Addon } = requirePinned("@xterm/addon-unicode11");

/** The way of the cursor helps to shrink an input, but only once that is short. */
const MAX_CURSORS = 60;

/** @param {any} cell An `IBufferCell`. */
function readCell(cell) {
  if (cell.getCode() === 0 && cell.getWidth() === 1 && cell.isAttributeDefault()) return undefined;
  return spell({
    text: cell.getChars(),
    width: cell.getWidth(),
    fg: cell.isFgDefault() ? undefined : (cell.isFgRGB() ? directColour : paletteColour)(cell.getFgColor()),
    bg: cell.isBgDefault() ? undefined : (cell.isBgRGB() ? directColour : paletteColour)(cell.getBgColor()),
    bold: Boolean(cell.isBold()),
    italic: Boolean(cell.isItalic()),
    underline: Boolean(cell.isUnderline()),
    strike: Boolean(cell.isStrikethrough()),
    dim: Boolean(cell.isDim()),
    hidden: Boolean(cell.isInvisible()),
    inverse: Boolean(cell.isInverse()),
  });
}

/** @param {Request} request */
function answer(request) {
  const { columns, rows, input } = request;
  const terminal = new Terminal({ cols: columns, rows, scrollback: 0, allowProposedApi: true, logLevel: "off" });
  try {
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    // The public `write` parses on a timer, where an exception would end this process.
    const core = terminal._core;
    /** @type {string | undefined} */
    let unsettled;
    /** @type {[bytes: number, row: number, column: number][]} */
    const cursors = [];
    const earlier = new Set();
    let [previous, bytes, hadPendingWrap] = ["", 0, false];
    for (const piece of splitInput(input)) {
      unsettled ??= whyUnsettled({ piece, previous, earlier, core });
      hadPendingWrap ||= core.buffer.x >= columns && !(piece.startsWith("\x1b[") && piece.endsWith("H"));
      core._inputHandler.parse(piece);
      previous = piece;
      earlier.add(piece);
      bytes += Buffer.byteLength(piece);
      if (cursors.length < MAX_CURSORS) cursors.push([bytes, core.buffer.y, core.buffer.x]);
    }
    const buffer = terminal.buffer.active;
    const lines = Array.from({ length: rows }, (_, row) => buffer.getLine(buffer.baseY + row));
    const reused = buffer.getNullCell();
    return {
      rows: readRows(request, (row, column) => readCell(lines[row].getCell(column, reused))),
      cursor: { row: buffer.cursorY, column: buffer.cursorX, visible: !core.coreService.isCursorHidden },
      notes: { unsettled, hadPendingWrap, cursors },
    };
  } finally {
    terminal.dispose();
  }
}

await serve(answer);
