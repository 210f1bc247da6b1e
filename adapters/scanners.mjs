// Gives vscode-textmate its regex engine, Oniguruma. A scanner is a compiled list of patterns. Compiling takes most of
// the time, and grammars that embed the same language need the same scanners, so they are cached across grammars.

import { readFileSync } from "node:fs";

import { memoize, require } from "./protocol.mjs";

/** @import { OnigScanner } from "vscode-oniguruma" */

/** @type {typeof import("vscode-oniguruma")} */
const oniguruma = require("vscode-oniguruma");

/** Returns a scanner for a single pattern. */
export const scannerFor = memoize((/** @type {string} */ pattern) => new oniguruma.OnigScanner([pattern]));

/** @type {(pattern: string) => string | undefined} Returns why a pattern does not compile, if it does not. */
export function compileError(pattern) {
  try {
    new oniguruma.OnigScanner([pattern]).dispose();
    return undefined;
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

/** Limits the total length of unused scanners' patterns. Without it, the cache would grow with each heredoc name. */
const MAX_UNUSED_LENGTH = 16_000_000;

/** @type {Map<string, { scanner: OnigScanner, refCount: number }>} Keyed by the patterns, oldest first. */
const scanners = new Map();
let unusedLength = 0;

/** @param {string[]} patterns */
function createOnigScanner(patterns) {
  const key = JSON.stringify(patterns);
  const cached = scanners.get(key);
  if (cached?.refCount === 0) unusedLength -= key.length;
  const entry = cached ?? { scanner: new oniguruma.OnigScanner(patterns), refCount: 0 };
  entry.refCount += 1;
  scanners.set(key, entry);
  return {
    findNextMatchSync: entry.scanner.findNextMatchSync.bind(entry.scanner),
    dispose() {
      entry.refCount -= 1;
      if (entry.refCount === 0) unusedLength += key.length;
      evictUnused();
    },
  };
}

function evictUnused() {
  for (const [key, { scanner, refCount }] of scanners) {
    if (unusedLength <= MAX_UNUSED_LENGTH) return;
    if (refCount > 0) continue;
    scanner.dispose();
    scanners.delete(key);
    unusedLength -= key.length;
  }
}

export const onigLib = oniguruma
  .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
  .then(() => ({ createOnigString: oniguruma.createOnigString, createOnigScanner }));
