// Runs vscode-textmate with the pinned grammars and themes. The default oracle and the tracer share this code.

import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

import { buildTokens, memoize, require, splitLines } from "./protocol.mjs";
import { onigLib } from "./scanners.mjs";

/** @import { IGrammar, IRawGrammar, IRawTheme, ITokenizeLineResult, Registry, StateStack } from "vscode-textmate" */
/** @import { Highlighted, Request, Style, StyleRun } from "./protocol.mjs" */
/** @typedef {{ registry: Registry, grammar: IGrammar, dispose(): void }} LoadedGrammar */

/** @type {typeof import("vscode-textmate")} */
export const textmate = require("vscode-textmate");

const { RHAIFORM_GRAMMARS = "", RHAIFORM_THEMES = "" } = process.env;

/** @type {(folder: string, name: string) => string} */
const readPinned = (folder, name) => readFileSync(join(folder, `${name}.json`), "utf8");

export const readGrammar = memoize((/** @type {string} */ name) => {
  const text = readPinned(RHAIFORM_GRAMMARS, name);
  const scopes = Array.from(text.matchAll(/"include"\s*:\s*"([^"#$]+)/g), (match) => match[1]);
  return { raw: /** @type {IRawGrammar} */ (JSON.parse(text)), includedScopes: new Set(scopes) };
});

/** Lists every `scopeName` in every grammar file, nested ones too. A text search is far quicker than parsing them. */
const listScopeNames = memoize((/** @type {string} */ folder) => {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return files.sort().flatMap((file) => {
    const matches = readFileSync(join(folder, file), "latin1").matchAll(/"scopeName"\s*:\s*"([^"]+)/g);
    return Array.from(matches, ([, scope]) => ({ scope, name: basename(file, ".json") }));
  });
});

export const grammarNameForScope = memoize((/** @type {string} */ scope) => {
  const candidates = listScopeNames(RHAIFORM_GRAMMARS).filter((entry) => entry.scope === scope);
  return candidates.findLast(({ name }) => readGrammar(name).raw.scopeName === scope)?.name;
});

/** @type {(name: string) => IRawTheme} The first of its `settings` holds the default colour. */
export const readTheme = memoize((name) => {
  const theme = JSON.parse(readPinned(RHAIFORM_THEMES, name));
  const defaults = { settings: { foreground: theme.colors?.["editor.foreground"] } };
  return { settings: [defaults, ...(theme.tokenColors ?? [])] };
});

/**
 * Returns `name` and the names of all the grammars that it includes, directly or not. vscode-textmate's own search
 * misses the includes inside captures, so those would work only if something else had loaded their grammars.
 * @param {string} name
 */
export function withDependencies(name) {
  const names = new Set([name]);
  const ownScope = readGrammar(name).raw.scopeName;
  // A loop over a Set also visits the items that are added along the way.
  for (const next of names) {
    for (const scope of readGrammar(next).includedScopes) {
      const included = scope !== ownScope && grammarNameForScope(scope);
      if (included) names.add(included);
    }
  }
  return [...names];
}

/** @type {(grammars: IRawGrammar[]) => Promise<LoadedGrammar>} Loads the first one, which may include the others. */
export async function loadRawGrammars(grammars) {
  /** @type {Map<string, any>} */
  const byScope = new Map(grammars.map((raw) => [raw.scopeName, raw]));
  // Loading a made-up grammar that includes all the others puts every one of them in the registry.
  const patterns = Array.from(byScope.keys(), (include) => ({ include }));
  byScope.set("everything", { scopeName: "everything", patterns });
  const registry = new textmate.Registry({ onigLib, loadGrammar: async (scope) => byScope.get(scope) });
  await registry.loadGrammar("everything");
  const grammar = /** @type {IGrammar} */ (await registry.loadGrammar(grammars[0].scopeName));
  return { registry, grammar, dispose: () => registry.dispose() };
}

/** @param {string} name */
export function loadGrammar(name) {
  return loadRawGrammars(withDependencies(name).map((each) => readGrammar(each).raw));
}

/**
 * Calls `tokenize` on each line, with the state in which the previous line ended.
 * @template {{ ruleStack: StateStack }} T
 * @param {string[]} lines
 * @param {(line: string, state: StateStack) => T} tokenize
 */
export function tokenizeLines(lines, tokenize, state = textmate.INITIAL) {
  return lines.map((line) => {
    const result = tokenize(line, state);
    state = result.ruleStack;
    return result;
  });
}

/**
 * `tokenizeLine2` returns two numbers for each run: its start, and these bit fields.
 * @type {(metadata: number, colorMap: string[]) => Style}
 */
export function decodeStyle(metadata, colorMap) {
  return { color: colorMap[(metadata >>> 15) & 511], fontStyle: (metadata >>> 11) & 15 };
}

/** @type {(grammar: IGrammar, lines: string[], colorMap: string[]) => StyleRun[][]} */
function styleRunsOf(grammar, lines, colorMap) {
  return tokenizeLines(lines, (line, state) => grammar.tokenizeLine2(line, state)).map(({ tokens }) => {
    return Array.from({ length: tokens.length / 2 }, (_, run) => {
      return { start: tokens[2 * run], ...decodeStyle(tokens[2 * run + 1], colorMap) };
    });
  });
}

/** Each registry's current theme. Setting a theme is slower than tokenizing a short source, so repeats are skipped. */
const currentThemes = new WeakMap();

/**
 * Combines the scopes in `tokenized` with the styles of each theme. vscode-textmate needs a second pass for those.
 * @type {(loaded: LoadedGrammar, request: Request, tokenized: ITokenizeLineResult[]) => Record<string, Highlighted>}
 */
export function applyThemes({ registry, grammar }, { themes, source }, tokenized) {
  const lines = splitLines(source);
  const scopedLines = tokenized.map(({ tokens }, index) => {
    const line = lines[index];
    return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }));
  });
  const entries = themes.map((theme) => {
    if (currentThemes.get(registry) !== theme) registry.setTheme(readTheme(theme));
    currentThemes.set(registry, theme);
    const runs = styleRunsOf(grammar, lines, registry.getColorMap());
    return [theme, { tokens: scopedLines.map((pieces, index) => buildTokens(pieces, runs[index])) }];
  });
  return Object.fromEntries(entries);
}
