// Real xterm as a subject. It is the judge of the oracle: a hunt against it must find nothing.
// It needs `xterm` and `Xvfb` on the PATH, which Debian has in the packages xterm, xvfb and xfonts-base.

/* eslint-disable no-control-regex -- xterm answers in control sequences. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { directColour, paletteColour, readRows, serve, spell } from "./protocol.mjs";

/**
 * @import { ChildProcess } from "node:child_process"
 * @import { Readable } from "node:stream"
 * @import { Cell, Request } from "./protocol.mjs"
 */

/** A full reset clears neither the alternate screen nor the cursor that was saved there. */
const RESET = "\x18\x1bc\x1b[?47h\x1b[2J\x1b7\x1b[?47l\x1bc\x1b7";
const ASK_FOR_CURSOR = "\x1b[1$w\x1b[?25$p";
/** Cells are asked for by their place on the whole screen. */
const DROP_MARGINS = "\x1b[?6l\x1b[r";
const PRINT_SCREEN = "\x1b[i";
/** A printer that is open stays open. Otherwise each print would start a process. */
const OPEN_PRINTER = "\x1b[5i \x1b[4i";
const ASK_FOR_STATUS = "\x1b[5n";
/** @type {Record<string, string>} */
const ATTRIBUTES = { 1: "bold", 2: "dim", 3: "italic", 4: "underline", 7: "inverse", 8: "hidden", 9: "strike" };
/** What xterm prints for the right half of a wide character. */
const RIGHT_HALF = "\uffff";

const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
/** @type {ChildProcess[]} */
const children = [server];
process.on("exit", () => children.forEach((child) => child.kill()));
const display = `:${String((await once(server.stdout, "data"))[0]).trim()}`;

/** @param {Readable} stream Returns a function that reads it up to a terminator. */
function reader(stream) {
  const chunks = stream.setEncoding("utf8")[Symbol.asyncIterator]();
  return async (/** @type {string} */ terminator) => {
    let text = "";
    while (!text.includes(terminator)) text += (await chunks.next()).value;
    return text.slice(0, text.indexOf(terminator));
  };
}

/** @param {Request} size Starts an xterm whose program only connects it to named pipes. */
async function start({ columns, rows }) {
  const folder = mkdtempSync(join(tmpdir(), "real-xterm-"));
  const [input, answers, printer] = ["input", "answers", "printer"].map((name) => {
    execFileSync("mkfifo", [join(folder, name)]);
    return new Socket({ fd: openSync(join(folder, name), "r+"), readable: name !== "input" });
  });
  const resources = [
    "decTerminalID: 420",
    "boldColors: false",
    "printerCommand: cat >printer",
    "printerAutoClose: false",
    "printerFormFeed: true",
    "printerExtent: true",
    "printAttributes: 0",
  ];
  const options = ["-u8", "-geometry", `${columns}x${rows}`, ...resources.flatMap((line) => ["-xrm", `*${line}`])];
  const relay = "stty raw -echo; cat input & exec cat >answers";
  const env = { ...process.env, DISPLAY: display, LC_ALL: "C.UTF-8", HOME: folder };
  const child = spawn("xterm", [...options, "-e", "sh", "-c", relay], { cwd: folder, env, stdio: ["ignore", "ignore", "inherit"] });
  children.push(child.on("exit", () => process.exit(1)));
  const xterm = { input, readAnswers: reader(answers), readPrinter: reader(printer) };
  // Once each pipe has been used it is open, so the folder need not wait for an exit that may never come.
  input.write(OPEN_PRINTER + PRINT_SCREEN + ASK_FOR_STATUS);
  await Promise.all([xterm.readAnswers("\x1b[0n"), xterm.readPrinter("\f")]);
  rmSync(folder, { recursive: true });
  return xterm;
}

/** @param {string} codes What XTREPORTSGR says of a cell, such as `0;1;38:5:196`. */
function readStyle(codes) {
  /** @type {Record<string, string | boolean>} */
  const style = {};
  for (const code of codes.split(";")) {
    const [first, kind, ...rest] = code.split(":").map(Number);
    const side = [3, 9].includes(Math.floor(first / 10)) ? "fg" : "bg";
    if (code in ATTRIBUTES) style[ATTRIBUTES[code]] = true;
    else if (first === 21) style.underline = true;
    else if (kind === 5) style[side] = paletteColour(rest[0]);
    else if (kind === 2) style[side] = directColour(rest.slice(-3).reduce((rgb, part) => rgb * 256 + part));
    else if (first >= 30 && first % 10 < 8) style[side] = paletteColour((first % 10) + (first >= 90 ? 8 : 0));
  }
  return /** @type {Cell} */ (style);
}

/** @type {Map<string, Awaited<ReturnType<typeof start>>>} One xterm for each size. */
const running = new Map();

await serve(async (request) => {
  const { columns, rows, input } = request;
  const xterm = running.get(`${columns}x${rows}`) ?? (await start(request));
  running.set(`${columns}x${rows}`, xterm);

  const places = Array.from({ length: rows * columns }, (_, at) => `${Math.floor(at / columns) + 1};${(at % columns) + 1}`);
  const askForStyles = places.map((place) => `\x1b[${place};${place}#|`).join("");
  xterm.input.write(RESET + input + ASK_FOR_CURSOR + DROP_MARGINS + askForStyles + PRINT_SCREEN + ASK_FOR_STATUS);
  const [answers, printed] = await Promise.all([xterm.readAnswers("\x1b[0n"), xterm.readPrinter("\f")]);

  const [, row, column] = (answers.match(/\x1bP1\$u(\d+);(\d+)/) ?? []).map(Number);
  const styles = Array.from(answers.matchAll(/\x1b\[([\d;:]*)m/g), ([, codes]) => readStyle(codes));
  const lines = printed.split("\n").map((line) => line.replaceAll("\r", "").match(/\P{M}\p{M}*/gu) ?? []);
  return {
    rows: readRows(request, (row, column) => {
      const [text, next] = lines[row].slice(column);
      const shape = text === RIGHT_HALF ? { width: 0 } : { text, width: next?.startsWith(RIGHT_HALF) ? 2 : 1 };
      return spell({ ...shape, ...styles[row * columns + column] });
    }),
    cursor: { row: row - 1, column: column - 1, visible: answers.includes("\x1b[?25;1$y") },
  };
});
process.exit();
