// What the screen adapters share: the request loop, and the spelling of cells.
// docs/hunting-screens.md describes the protocol.

import { createRequire } from "node:module";
import { join } from "node:path";

/**
 * @typedef {{ columns: number, rows: number, input: string }} Request
 * @typedef {{ text?: string, width?: number, fg?: string, bg?: string } & Attributes} Cell
 * @typedef {Partial<Record<"bold" | "italic" | "underline" | "strike" | "dim" | "hidden", boolean>>} Attributes
 * @typedef {{ rows: Cell[][], cursor: { row: number, column: number, visible: boolean } }} Screen
 */

const { RHAIFORM_PACKAGES } = process.env;

/** Loads a pinned package from the folder where rhaiform installed it, or from this one when run by hand. */
export const requirePinned = createRequire(RHAIFORM_PACKAGES ? join(RHAIFORM_PACKAGES, "package.json") : import.meta.url);

const NAMES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/** @param {number} index */
export function paletteColour(index) {
  return index < 16 ? (index < 8 ? "" : "bright_") + NAMES[index % 8] : `palette:${index}`;
}

/** @param {number} rgb */
export function directColour(rgb) {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/**
 * Spells a cell as the protocol does, without the keys that have their plain value.
 * @param {Cell & { inverse?: boolean }} cell
 * @returns {Cell}
 */
export function spell({ text, width = 1, fg = "foreground", bg = "background", inverse, ...attributes }) {
  if (inverse) [fg, bg] = [bg, fg];
  return {
    ...(text && text !== " " && { text }),
    ...(width !== 1 && { width }),
    ...(fg !== "foreground" && { fg }),
    ...(bg !== "background" && { bg }),
    ...Object.fromEntries(Object.entries(attributes).filter(([, isSet]) => isSet)),
  };
}

/**
 * Reads a grid, and leaves out the blank cells at the end of each row.
 * @param {Request} size
 * @param {(row: number, column: number) => Cell | undefined} cellAt It may give nothing for a blank cell.
 */
export function readRows({ columns, rows }, cellAt) {
  return Array.from({ length: rows }, (_, row) => {
    /** @type {Cell[]} */
    const cells = [];
    for (let column = 0; column < columns; column += 1) {
      const cell = cellAt(row, column);
      if (!cell) continue;
      while (cells.length < column) cells.push({});
      cells.push(cell);
    }
    return cells;
  });
}

/**
 * Answers each request on standard input, until the input ends.
 * @param {(request: Request) => Screen | Promise<Screen>} answer
 */
export async function serve(answer) {
  // `node:readline` is not used because it also ends a line at U+2028, which an input may contain.
  let partial = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    for (const line of lines) {
      const { id, ...request } = JSON.parse(line);
      let reply;
      try {
        reply = await answer(request);
      } catch (error) {
        reply = { error: String(error) };
      }
      process.stdout.write(`${JSON.stringify({ id, ...reply })}\n`);
    }
  }
}
