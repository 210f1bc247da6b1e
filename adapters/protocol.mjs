// The line protocol and the token arithmetic that the Node adapters share.

import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @typedef {{ grammar: string, themes: string[], source: string }} Request
 * @typedef {{ color: string, fontStyle: number }} Style
 * @typedef {{ start: number, end: number, text: string, scopes: string[] }} Span
 *   Its offsets are UTF-8 bytes.
 * @typedef {{ text: string, scopes: string[] }} Piece
 * @typedef {Style & { start: number }} Run
 *   A style that holds from `start`, in UTF-16 units, until the next run.
 * @typedef {{ tokens: (Span & Style)[][], html?: string }} Highlighted
 */

const { RHAIFORM_PACKAGES } = process.env;

/** Loads a pinned package: from the folder that rhaiform installed it in, or else from beside here. */
export const require = createRequire(RHAIFORM_PACKAGES ? join(RHAIFORM_PACKAGES, "package.json") : import.meta.url);

/**
 * The same for an ES module.
 * @param {string} name A package, or the path of a file.
 */
export function importPinned(name) {
  return import(pathToFileURL(require.resolve(name)).href);
}

/** The lines of standard input. `node:readline` would also end one at U+2028. */
async function* inputLines() {
  let partial = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop();
    yield* lines;
  }
  if (partial) yield partial;
}

/**
 * Answers each line of standard input, until it ends.
 * @template {{ grammar: string }} [R=Request]
 * @param {string} library The npm package whose version the replies carry.
 * @param {(request: R) => Promise<object>} answer Gives the other fields of a reply.
 */
export async function serve(library, answer) {
  const { version } = require(`${library}/package.json`);
  for await (const line of inputLines()) {
    const { id, ...request } = JSON.parse(line);
    const reply = await answer(request).then(
      (fields) => ({ id, version, ...fields }),
      (error) => ({ id, error: String(error?.message ?? error) }),
    );
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  }
}

/**
 * @template K, T
 * @param {(key: K) => T} make
 * @returns {(key: K) => T}
 */
export function memoize(make) {
  const made = new Map();
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key);
}

/**
 * A lone CR is text, and a final newline starts no line.
 * @param {string} source
 */
export function splitLines(source) {
  const lines = source.split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/**
 * Keeps the value made for the last key, and disposes of it when another is asked for.
 * Compiling a grammar is slow, yet what one grammar loads must never reach the next.
 * @template {{ dispose(): void }} T
 * @param {(key: string) => Promise<T>} make
 * @returns {(key: string) => Promise<T>}
 */
export function keepLast(make) {
  /** @type {{ key: string, value: T } | undefined} */
  let last;
  return async (key) => {
    if (last?.key === key) return last.value;
    const value = await make(key);
    last?.value.dispose();
    last = { key, value };
    return value;
  };
}

/**
 * Makes the tokens of a line: each piece with the style of the run that covers its start.
 * @param {Piece[]} pieces The whole line, in order.
 * @param {Run[]} runs
 * @returns {(Span & Style)[]}
 */
export function styleLine(pieces, runs) {
  let [units, end, run] = [0, 0, 0];
  return pieces
    .filter(({ text }) => text !== "")
    .map(({ text, scopes }) => {
      while (run + 1 < runs.length && runs[run + 1].start <= units) run += 1;
      const start = end;
      units += text.length;
      end += Buffer.byteLength(text);
      return { start, end, text, scopes, color: runs[run].color, fontStyle: runs[run].fontStyle };
    });
}
