// Finds the mistakes in a grammar that vscode-textmate reports without naming the rule, or not at all.

import { compileError } from "./scanners.mjs";
import { grammarNameForScope, readGrammar, withDependencies } from "./textmate.mjs";

/**
 * Yields each object in a grammar's JSON, with its JSON pointer.
 * @param {any} node
 * @returns {Generator<[node: any, pointer: string]>}
 */
export function* nodesOf(node, pointer = "") {
  yield [node, pointer];
  for (const [key, child] of Object.entries(node)) {
    if (typeof child !== "object" || child === null || key.startsWith("$vscode")) continue;
    yield* nodesOf(child, `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`);
  }
}

/**
 * Yields each pattern of a grammar that does not compile.
 * @param {string} name
 * @param {(rule: string) => boolean} [isUsed] Patterns of other rules are not tried.
 */
export function* brokenPatterns(name, isUsed = () => true) {
  for (const [node, pointer] of nodesOf(readGrammar(name).raw)) {
    for (const key of ["match", "begin", "end", "while"]) {
      if (typeof node[key] !== "string" || !isUsed(`${name}#${pointer}`)) continue;
      // In `end` and `while`, a back-reference stands for text that `begin` matched.
      const cause = compileError(key === "end" || key === "while" ? node[key].replace(/\\\d+/g, "x") : node[key]);
      if (cause) yield { cause, message: `the \`${key}\` of ${name}#${pointer} does not compile (${cause}): ${node[key]}` };
    }
  }
}

/**
 * Returns what `tokenize` returns. If a pattern does not compile, the error names it and its rule.
 * @type {<T>(name: string, tokenize: () => T) => T}
 */
export function namingBrokenPattern(name, tokenize) {
  try {
    return tokenize();
  } catch (error) {
    // A `RangeError` is an overflow of the stack, for which no one pattern is to blame.
    for (const each of error instanceof RangeError ? [] : withDependencies(name)) {
      for (const { cause, message } of brokenPatterns(each)) {
        if (cause === /** @type {Error} */ (error).message) throw new Error(message, { cause: error });
      }
    }
    throw error;
  }
}

/** @type {(name: string) => string[]} Lists the targets of a grammar's includes that lead nowhere. */
export function missingIncludes(name) {
  const ownScope = readGrammar(name).raw.scopeName;
  const nodes = Array.from(nodesOf(readGrammar(name).raw), ([node]) => node);
  const targets = new Set(nodes.map((node) => node.include).filter((target) => typeof target === "string"));
  return [...targets].filter((target) => {
    const [scope, entry] = target.split(/#(.*)/);
    if (scope.startsWith("$")) return false;
    if (scope === "" || scope === ownScope) return entry && !nodes.some((node) => node.repository?.[entry]);
    const other = grammarNameForScope(scope);
    return !other || (entry && !readGrammar(other).raw.repository?.[entry]);
  });
}
