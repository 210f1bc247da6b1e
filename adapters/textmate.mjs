// Bare vscode-textmate on Oniguruma, with the pinned grammars and themes.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { memoize, require, splitLines, styleLine } from "./protocol.mjs";
import { onigLib } from "./scanners.mjs";

/** @import { IGrammar, IRawGrammar, IRawTheme, ITokenizeLineResult, Registry, StateStack } from "vscode-textmate" */
/** @import { Highlighted, Request, Run } from "./protocol.mjs" */
/** @typedef {{ registry: Registry, grammar: IGrammar, dispose(): void }} Loaded */

/** @type {typeof import("vscode-textmate")} */
export const textmate = require("vscode-textmate");

const { RHAIFORM_GRAMMARS = "", RHAIFORM_THEMES = "" } = process.env;

/**
 * @param {string} folder
 * @param {string} name
 */
function readPinned(folder, name) {
  return readFileSync(join(folder, `${name}.json`), "utf8");
}

export const readGrammar = memoize((/** @type {string} */ name) => {
  const text = readPinned(RHAIFORM_GRAMMARS, name);
  const scopes = Array.from(text.matchAll(/"include"\s*:\s*"([^"#$]+)/g), (match) => match[1]);
  return { raw: /** @type {IRawGrammar} */ (JSON.parse(text)), includes: new Set(scopes) };
});

/** The grammars whose text has each `scopeName`. Searching is far quicker than parsing them all. */
const mentionsOfScopes = memoize((/** @type {string} */ folder) => {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return files.sort().flatMap((file) => {
    const found = readFileSync(join(folder, file), "latin1").matchAll(/"scopeName"\s*:\s*"([^"]+)/g);
    return Array.from(found, ([, scope]) => ({ scope, name: file.slice(0, -".json".length) }));
  });
});

const nameOfScope = memoize((/** @type {string} */ scope) => {
  const mentions = mentionsOfScopes(RHAIFORM_GRAMMARS).filter((mention) => mention.scope === scope);
  return mentions.findLast(({ name }) => readGrammar(name).raw.scopeName === scope)?.name;
});

/** @type {(name: string) => IRawTheme} */
export const readTheme = memoize((name) => {
  const theme = JSON.parse(readPinned(RHAIFORM_THEMES, name));
  const fallback = { settings: { foreground: theme.colors?.["editor.foreground"] } };
  return { settings: [fallback, ...(theme.tokenColors ?? [])] };
});

/**
 * The names of a grammar and of all that it can reach. vscode-textmate's own search for them passes
 * over the includes inside captures, which would then work only if something else had loaded them.
 * @param {string} name
 */
export function reachableFrom(name) {
  const names = new Set([name]);
  const ownScope = readGrammar(name).raw.scopeName;
  for (const next of names) {
    for (const scope of readGrammar(next).includes) {
      if (scope !== ownScope) names.add(nameOfScope(scope) ?? name);
    }
  }
  return [...names];
}

/**
 * Loads the first of `grammars`, which may include the others.
 * @param {IRawGrammar[]} grammars
 * @returns {Promise<Loaded>}
 */
export async function loadRaw(grammars) {
  /** @type {Map<string, any>} */
  const byScope = new Map(grammars.map((raw) => [raw.scopeName, raw]));
  const patterns = Array.from(byScope.keys(), (include) => ({ include }));
  byScope.set("everything", { scopeName: "everything", patterns });
  const registry = new textmate.Registry({ onigLib, loadGrammar: async (scope) => byScope.get(scope) });
  await registry.loadGrammar("everything");
  const grammar = /** @type {IGrammar} */ (await registry.loadGrammar(patterns[0].include));
  return { registry, grammar, dispose: () => registry.dispose() };
}

/** @param {string} name */
export function loadGrammar(name) {
  return loadRaw(reachableFrom(name).map((reached) => readGrammar(reached).raw));
}

/**
 * Tokenizes each line from the state that the one before it left.
 * @template {ITokenizeLineResult} T
 * @param {string[]} lines
 * @param {(line: string, state: StateStack) => T} tokenize
 */
export function scopePass(lines, tokenize, state = textmate.INITIAL) {
  return lines.map((line) => {
    const result = tokenize(line, state);
    state = result.ruleStack;
    return result;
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

/** The theme that each registry has now. Setting one takes longer than a short source does. */
const currentThemes = new WeakMap();

/**
 * @param {Loaded} loaded
 * @param {Request} request
 * @param {ITokenizeLineResult[]} scoped What `scopePass` made of the source.
 * @returns {Record<string, Highlighted>}
 */
export function applyThemes({ registry, grammar }, { themes, source }, scoped) {
  const lines = splitLines(source);
  const pieces = scoped.map(({ tokens }, index) =>
    tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: lines[index].slice(startIndex, endIndex),
      scopes,
    })),
  );
  const entries = themes.map((theme) => {
    if (currentThemes.get(registry) !== theme) registry.setTheme(readTheme(theme));
    currentThemes.set(registry, theme);
    const runs = stylePass(grammar, lines, registry.getColorMap());
    return [theme, { tokens: pieces.map((line, index) => styleLine(line, runs[index])) }];
  });
  return Object.fromEntries(entries);
}
