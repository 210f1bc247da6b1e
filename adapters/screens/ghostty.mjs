// The other half of the screen oracle: Ghostty's core, which is WebAssembly and needs no browser.

import { readFileSync } from "node:fs";

import { directColour, paletteColour, readRows, requirePinned, serve, spell } from "./protocol.mjs";

/** @import { Request } from "./protocol.mjs" */

const { WebAssembly } = /** @type {any} */ (globalThis);
// The package's bundle looks for the browser's name of the global object.
Object.assign(globalThis, { self: globalThis });
const { Ghostty, CellFlags } = requirePinned("ghostty-web");
const core = new WebAssembly.Module(readFileSync(requirePinned.resolve("ghostty-web/ghostty-vt.wasm")));

/** This build starts with new-line mode and grapheme clustering on. Other terminals start with both off. */
const USUAL_MODES = "\x1b[20l\x1b[?2027l";

// Colours come back only as RGB, so the named ones get values that nothing else is likely to have.
const FIRST_MARKER = 0x01fe00;
const MARKED = [...Array.from({ length: 16 }, (_, index) => paletteColour(index)), "foreground", "background"];
const [FOREGROUND, BACKGROUND] = [FIRST_MARKER + 16, FIRST_MARKER + 17];
const CONFIG = {
  scrollbackLimit: 1,
  fgColor: FOREGROUND,
  bgColor: BACKGROUND,
  palette: Array.from({ length: 16 }, (_, index) => FIRST_MARKER + index),
};

/** @param {number} rgb */
function colour(rgb) {
  return MARKED[rgb - FIRST_MARKER] ?? directColour(rgb);
}

/** @param {Request} size A fresh terminal, with a copy of the memory that it lives in. */
function startTerminal({ columns, rows }) {
  const instance = new WebAssembly.Instance(core, { env: { log() {} } });
  const terminal = new Ghostty(instance).createTerminal(columns, rows, CONFIG);
  // The first read of each kind sets memory aside, which the copy must know of.
  terminal.getCursor();
  terminal.getViewport();
  terminal.getGraphemeString(0, 0);
  const { memory } = instance.exports;
  return { terminal, memory, fresh: new Uint8Array(memory.buffer).slice() };
}

/** @type {Map<string, ReturnType<typeof startTerminal>>} One for each of the latest sizes. */
const idle = new Map();
const MAX_IDLE = 8;
/** Memory that an input has added is lost by going back to the copy. */
const MAX_MEMORY_BYTES = 64 << 20;

/**
 * In memory that another terminal has freed, this build gives wrong cells. A new instance for each request is slow,
 * so the memory is put back as it was. An instance that has thrown is not used again.
 * @param {Request} request
 */
function answer(request) {
  const size = `${request.columns}x${request.rows}`;
  const started = idle.get(size) ?? startTerminal(request);
  idle.delete(size);
  const screen = draw(started.terminal, request);
  new Uint8Array(started.memory.buffer).set(started.fresh);
  if (idle.size >= MAX_IDLE) idle.clear();
  if (started.memory.buffer.byteLength < MAX_MEMORY_BYTES) idle.set(size, started);
  return screen;
}

/** @param {any} terminal @param {Request} request */
function draw(terminal, request) {
  terminal.write(USUAL_MODES + request.input);
  const { x, y, visible } = terminal.getCursor();
  const cells = terminal.getViewport();
  const rows = readRows(request, (row, column) => {
    const cell = cells[row * request.columns + column];
    const bg = (cell.bg_r << 16) | (cell.bg_g << 8) | cell.bg_b;
    if (cell.codepoint === 0 && cell.width === 1 && cell.flags === 0 && bg === BACKGROUND) return undefined;
    const has = (/** @type {string} */ flag) => (cell.flags & CellFlags[flag]) !== 0;
    return spell({
      text: cell.grapheme_len ? terminal.getGraphemeString(row, column) : String.fromCodePoint(cell.codepoint || 32),
      width: cell.width,
      fg: colour((cell.fg_r << 16) | (cell.fg_g << 8) | cell.fg_b),
      bg: colour(bg),
      bold: has("BOLD"),
      italic: has("ITALIC"),
      underline: has("UNDERLINE"),
      strike: has("STRIKETHROUGH"),
      dim: has("FAINT"),
      hidden: has("INVISIBLE"),
      inverse: has("INVERSE"),
    });
  });
  return { rows, cursor: { row: y, column: x, visible: Boolean(visible) } };
}

await serve(answer);
