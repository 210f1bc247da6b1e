// The default oracle: bare vscode-textmate on Oniguruma, with the pinned grammars and themes.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { grammars, injections } from "tm-grammars";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

import { keepLast, require, serve, splitLines, styleLine } from "./protocol.mjs";

/** @import { IGrammar, IRawGrammar, IRawTheme } from "vscode-textmate" */
/** @import { Piece, Run } from "./protocol.mjs" */

const { RHAIFORM_GRAMMARS = "", RHAIFORM_THEMES = "" } = process.env;
const catalogue = [...grammars, ...injections];
const nameOfScope = new Map(catalogue.map(({ name, scopeName }) => [scopeName, name]));

/**
 * @template T
 * @param {(key: string) => T} make
 * @returns {(key: string) => T}
 */
function memoize(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

const readGrammar = memoize((name) => {
  const text = readFileSync(join(RHAIFORM_GRAMMARS, `${name}.json`), "utf8");
  const scopes = Array.from(text.matchAll(/"include":\s*"([^"#$]+)/g), (match) => match[1]);
  return { raw: /** @type {IRawGrammar} */ (JSON.parse(text)), includes: new Set(scopes) };
});

/** @type {(name: string) => IRawTheme} */
const readTheme = memoize((name) => {
  const theme = JSON.parse(readFileSync(join(RHAIFORM_THEMES, `${name}.json`), "utf8"));
  const fallback = { settings: { foreground: theme.colors?.["editor.foreground"] } };
  return { settings: [fallback, ...(theme.tokenColors ?? [])] };
});

/**
 * A grammar and all that it can reach, by scope. vscode-textmate's own search for them passes
 * over the includes inside captures, which would then work only if something else had loaded them.
 * @param {string} name
 */
function reachableFrom(name) {
  const reached = new Map();
  const names = new Set([name]);
  for (const next of names) {
    const { raw, includes } = readGrammar(next);
    reached.set(raw.scopeName, raw);
    for (const scope of includes) names.add(nameOfScope.get(scope) ?? name);
  }
  return reached;
}

// Compiling patterns is most of the work, and grammars that embed one language share its patterns.
const scannerFor = memoize((patterns) => new oniguruma.OnigScanner(JSON.parse(patterns)));

const onigLib = oniguruma
  .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
  .then(() => ({
    createOnigString: oniguruma.createOnigString,
    /** @param {string[]} patterns */
    createOnigScanner(patterns) {
      const scanner = scannerFor(JSON.stringify(patterns));
      return { findNextMatchSync: scanner.findNextMatchSync.bind(scanner) };
    },
  }));

const load = keepLast(async (name) => {
  const reached = reachableFrom(name);
  const patterns = Array.from(reached.keys(), (include) => ({ include }));
  reached.set("everything", { scopeName: "everything", patterns });
  const registry = new textmate.Registry({ onigLib, loadGrammar: async (scope) => reached.get(scope) });
  await registry.loadGrammar("everything");
  const grammar = /** @type {IGrammar} */ (await registry.loadGrammar(patterns[0].include));
  return { registry, grammar, dispose: () => registry.dispose() };
});

/**
 * @param {IGrammar} grammar
 * @param {string[]} lines
 * @returns {Piece[][]}
 */
function scopePass(grammar, lines) {
  let state = textmate.INITIAL;
  return lines.map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex),
      scopes,
    }));
  });
}

/**
 * @param {IGrammar} grammar
 * @param {string[]} lines
 * @param {string[]} colors
 * @returns {Run[][]}
 */
function stylePass(grammar, lines, colors) {
  let state = textmate.INITIAL;
  return lines.map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine2(line, state);
    state = ruleStack;
    return Array.from({ length: tokens.length / 2 }, (_, run) => {
      const [start, metadata] = [tokens[2 * run], tokens[2 * run + 1]];
      return { start, color: colors[(metadata >>> 15) & 511], fontStyle: (metadata >>> 11) & 15 };
    });
  });
}

await serve("vscode-textmate", async ({ grammar: name, themes, source }) => {
  const { registry, grammar } = await load(name);
  const lines = splitLines(source);
  const pieces = scopePass(grammar, lines);
  const entries = themes.map((theme) => {
    registry.setTheme(readTheme(theme));
    const runs = stylePass(grammar, lines, registry.getColorMap());
    return [theme, { tokens: pieces.map((line, index) => styleLine(line, runs[index])) }];
  });
  return Object.fromEntries(entries);
});
