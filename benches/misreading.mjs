// A terminal that gets one sequence wrong. It changes that sequence in each request, and passes the request to xterm.js.
//
//     node misreading.mjs MISTAKE
//
// Without arguments, it lists the mistakes. Each starts with the name that a hunt should give it.

/* eslint-disable no-control-regex -- The sequences are made of control characters. */

import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

/** @typedef {(input: string) => string} Mistake */

/** @type {(pattern: RegExp, replacement?: string) => Mistake} */
const replacing = (pattern, replacement = "") => (input) => input.replace(pattern, replacement);

/** @type {(body: string, replacement?: string) => Mistake} `body` is a pattern for what follows CSI. */
const csi = (body, replacement) => replacing(new RegExp(`\\x1b\\[${body}`, "g"), replacement && `\x1b[${replacement}`);

/** @type {(end: string) => Mistake} The sequence with this last character does its work only once. */
const withoutCount = (end) => csi(`\\d+${end}`, end);

const COUNTED = {
  ...{ CUU: "A", CUD: "B", CUF: "C", CUB: "D", CNL: "E", CPL: "F", CHA: "G", HPA: "`", HPR: "a", VPA: "d", VPR: "e" },
  ...{ ECH: "X", ICH: "@", DCH: "P", IL: "L", DL: "M", SU: "S", SD: "T", CHT: "I", CBT: "Z", REP: "b" },
};

/** @type {Record<string, Mistake>} */
const MISTAKES = {
  ...Object.fromEntries(Object.entries(COUNTED).map(([name, end]) => [`${name}: ignored`, csi(`\\d*${end}`)])),
  ...Object.fromEntries(Object.entries(COUNTED).map(([name, end]) => [`${name}: no count`, withoutCount(end)])),
  ...Object.fromEntries(
    [1, 2, 3, 4, 7, 8, 9, 22, 23, 24, 27, 28, 29, 39, 49].map((code) => [
      `SGR ${code}: ignored`,
      csi(`((?:[\\d;]*;)?)(?<!8;[25];[\\d;]*)${code}m`, "$199m"),
    ]),
  ),
  "SGR 90-97: not bright": csi("9([0-7])m", "3$1m"),
  "SGR 100-107: not bright": csi("10([0-7])m", "4$1m"),
  "SGR 48;2: red and blue swapped": csi("48;2;(\\d+);(\\d+);(\\d+)m", "48;2;$3;$2;$1m"),
  "SGR 38:5: ignored": csi("38:5:\\d+m"),
  "SGR 38;5: ignored": csi("38;5;\\d+m"),
  "SGR 0: ignored": csi("0?m"),
  "HVP: ignored": csi("[\\d;]*f"),
  "BS: ignored": replacing(/\x08/g),
  "HT: is a space": replacing(/\t/g, " "),
  "VT: ignored": replacing(/\x0b/g),
  "FF: clears the screen": replacing(/\x0c/g, "\x1b[2J"),
  "IND: returns the carriage": replacing(/\x1bD/g, "\x1bE"),
  "NEL: keeps the column": replacing(/\x1bE/g, "\x1bD"),
  "RI: does not scroll": replacing(/\x1bM/g, "\x1b[A"),
  "ED 0: erases only the row": csi("0?J", "K"),
  "ED 1: erases only the row": csi("1J", "1K"),
  "ED 2: goes home": csi("2J", "2J\x1b[H"),
  "EL 0: ignored": csi("0?K"),
  "EL 1: ignored": csi("1K"),
  "EL 2: erases only to the right": csi("2K", "K"),
  "IRM set: ignored": csi("4h"),
  "IRM reset: ignored": csi("4l"),
  "LNM set: ignored": csi("20h"),
  "LNM reset: ignored": csi("20l"),
  "DECSTBM: no bottom margin": csi("(\\d*);\\d*r", "$1r"),
  "DECSTBM: not reset": csi("r"),
  "DECOM set: ignored": csi("\\?6h"),
  "DECOM reset: only goes home": csi("\\?6l", "H"),
  "DECAWM set: ignored": csi("\\?7h"),
  "DECAWM reset: ignored": csi("\\?7l"),
  "DECTCEM set: ignored": csi("\\?25h"),
  "DECTCEM reset: ignored": csi("\\?25l"),
  "HTS: ignored": replacing(/\x1bH/g),
  "TBC 0: ignored": csi("0?g"),
  "TBC 3: clears one stop": csi("3g", "g"),
  "DECSET 1049: saves no cursor": csi("\\?1049h", "?1047h"),
  "DECRST 1049: restores no cursor": csi("\\?1049l", "?1047l"),
  "DECSET 47: ignored": csi("\\?47h"),
  "DECRST 47: ignored": csi("\\?47l"),
  "DECSET 1047: ignored": csi("\\?1047h"),
  "DECRST 1047: ignored": csi("\\?1047l"),
  "DECSET 1048: ignored": csi("\\?1048h"),
  "DECRST 1048: ignored": csi("\\?1048l"),
  "DECSC: ignored": replacing(/\x1b7/g),
  "DECRC: ignored": replacing(/\x1b8/g),
  "SCOSC: ignored": csi("s"),
  "SCORC: ignored": csi("u"),
  "SCS (0: ignored": replacing(/\x1b\(0/g),
  "SCS (B: ignored": replacing(/\x1b\(B/g),
  "SCS )0: ignored": replacing(/\x1b\)0/g),
  "SCS )B: ignored": replacing(/\x1b\)B/g),
  "SO: ignored": replacing(/\x0e/g),
  "SI: ignored": replacing(/\x0f/g),
  "RIS: only clears": replacing(/\x1bc/g, "\x1b[2J\x1b[H"),
  "DECSTR: clears the screen": csi("!p", "!p\x1b[2J"),
  "DECALN: ignored": replacing(/\x1b#8/g),
  "wide character: narrow": replacing(/[中文字]/g, "x"),
  "combining mark: dropped": replacing(/\p{M}/gu),
};

const mistake = MISTAKES[process.argv[2]];
if (!mistake) {
  console.log(Object.keys(MISTAKES).join("\n"));
  process.exit();
}
const script = fileURLToPath(new URL("../adapters/screens/xterm-js.mjs", import.meta.url));
const terminal = spawn(process.execPath, [script], { stdio: ["pipe", "inherit", "inherit"] });

let partial = "";
for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = (partial + chunk).split("\n");
  partial = lines.pop() ?? "";
  for (const request of lines.map((line) => JSON.parse(line))) {
    terminal.stdin.write(`${JSON.stringify({ ...request, input: mistake(request.input) })}\n`);
  }
}
terminal.stdin.end();
