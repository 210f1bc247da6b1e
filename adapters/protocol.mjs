// What the Node adapters share: the request loop, loading pinned packages, and building tokens.
// docs/adapters.md describes the protocol.

import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @typedef {{ grammar: string, themes: string[], source: string }} Request
 * @typedef {{ text: string, scopes: string[] }} ScopedText
 * @typedef {{ color: string, fontStyle: number }} Style
 * @typedef {Style & { start: number }} StyleRun It lasts until the next run. `start` is in UTF-16 units.
 * @typedef {ScopedText & Style & { start: number, end: number }} Token `start` and `end` are in UTF-8 bytes.
 * @typedef {{ tokens: Token[][], html?: string }} Highlighted
 */

const { RHAIFORM_PACKAGES } = process.env;

/** Loads a pinned package from the folder where rhaiform installed it, or from adapters/ when run by hand. */
export const require = createRequire(RHAIFORM_PACKAGES ? join(RHAIFORM_PACKAGES, "package.json") : import.meta.url);

/** @param {string} name The name of a pinned package that is an ES module, or the path of a file. */
export function importPinned(name) {
  return import(pathToFileURL(require.resolve(name)).href);
}

/** `node:readline` is not used because it also ends a line at U+2028, which a source may contain. */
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
 * Answers each request on standard input, until the input ends.
 * @template {{ grammar: string }} [R=Request]
 * @param {string} library The npm package whose version is reported in each reply.
 * @param {(request: R) => Promise<object>} answer Returns the reply's fields, apart from `id` and `version`.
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

/** @type {<K, T>(compute: (key: K) => T) => (key: K) => T} */
export function memoize(compute) {
  const cache = new Map();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key);
  };
}

/**
 * Like `memoize`, but keeps only the latest value and disposes of the one before. Compiling a grammar is too slow to
 * repeat for each request, but grammars cannot share an instance, because what one loads changes another's tokens.
 * @template {{ dispose(): void }} T
 * @param {(key: string) => Promise<T>} load
 * @returns {(key: string) => Promise<T>}
 */
export function memoizeLatest(load) {
  /** @type {{ key: string, value: T } | undefined} */
  let latest;
  return async (key) => {
    if (latest?.key === key) return latest.value;
    const value = await load(key);
    latest?.value.dispose();
    latest = { key, value };
    return value;
  };
}

/** @param {string} source Only "\n" ends a line, and a final "\n" does not start another. */
export function splitLines(source) {
  const lines = source.split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/**
 * Builds the tokens of one line. Each piece of text gets the style of the run in which it starts.
 * @type {(pieces: ScopedText[], runs: StyleRun[]) => Token[]}
 */
export function buildTokens(pieces, runs) {
  let [utf16Offset, end, run] = [0, 0, 0];
  return pieces
    .filter(({ text }) => text !== "")
    .map(({ text, scopes }) => {
      while (run + 1 < runs.length && runs[run + 1].start <= utf16Offset) run += 1;
      const start = end;
      utf16Offset += text.length;
      end += Buffer.byteLength(text);
      return { start, end, text, scopes, color: runs[run].color, fontStyle: runs[run].fontStyle };
    });
}
