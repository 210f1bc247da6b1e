// Oniguruma for vscode-textmate. Compiling patterns is most of the work, and grammars that embed
// one language share its patterns, so a scanner is kept for a while after its last use.

import { readFileSync } from "node:fs";

import { memoize, require } from "./protocol.mjs";

/** @import { OnigScanner } from "vscode-oniguruma" */

/** @type {typeof import("vscode-oniguruma")} */
const oniguruma = require("vscode-oniguruma");

/** For trying one pattern by itself. */
export const scannerOf = memoize((/** @type {string} */ pattern) => new oniguruma.OnigScanner([pattern]));

/** How much pattern text the unused scanners may hold. Each new heredoc name makes another. */
const MAX_UNUSED_LENGTH = 16_000_000;

/** @type {Map<string, { scanner: OnigScanner, users: number }>} By their patterns, oldest first. */
const scanners = new Map();
let unusedLength = 0;

/** @param {string[]} patterns */
function createOnigScanner(patterns) {
  const key = JSON.stringify(patterns);
  const known = scanners.get(key);
  if (known?.users === 0) unusedLength -= key.length;
  const entry = known ?? { scanner: new oniguruma.OnigScanner(patterns), users: 0 };
  entry.users += 1;
  scanners.set(key, entry);
  return {
    findNextMatchSync: entry.scanner.findNextMatchSync.bind(entry.scanner),
    dispose() {
      entry.users -= 1;
      if (entry.users === 0) unusedLength += key.length;
      dropUnused();
    },
  };
}

function dropUnused() {
  for (const [key, { scanner, users }] of scanners) {
    if (unusedLength <= MAX_UNUSED_LENGTH) return;
    if (users > 0) continue;
    scanner.dispose();
    scanners.delete(key);
    unusedLength -= key.length;
  }
}

export const onigLib = oniguruma
  .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
  .then(() => ({ createOnigString: oniguruma.createOnigString, createOnigScanner }));
