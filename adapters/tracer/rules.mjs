// The rules of a grammar's file: those with a `match` or a `begin`, each named by a JSON pointer.

import { memoize } from "../protocol.mjs";
import { readGrammar } from "../textmate.mjs";

/**
 * @typedef {{ name: string, pattern: string, traits: string[] }} Rule
 *   `traits` are what highlighters often get wrong about such a rule.
 */

const ENDS_BY_VERSION = "so it ends at once in vscode-textmate 9.4, and never in 9.3";

/** @type {[string, (raw: any, pointer: string) => boolean][]} */
const TRAITS = [
  ['"begin": "", which matches anywhere', (raw) => raw.begin === ""],
  [`"end": "", ${ENDS_BY_VERSION}`, (raw) => raw.end === "" && !raw.while],
  [`no "end", ${ENDS_BY_VERSION}`, (raw) => !raw.match && raw.end === undefined && !raw.while],
  ["a nested repository", (raw, pointer) => raw.repository || pointer.includes("/repository/", 1)],
  ["\\z, which never matches before a line's newline", (raw) => usesEscapeZ(raw)],
  ["$base, the grammar that the source began in", (raw) => includesBase(raw)],
];

/** @param {any} raw */
function usesEscapeZ(raw) {
  const patterns = [raw.match, raw.begin, raw.end, raw.while];
  return patterns.some((pattern) => String(pattern).match(/\\./g)?.includes("\\z"));
}

/**
 * Whether `$base` is among a rule's children, or those of its captures.
 * @param {any} node
 * @returns {boolean}
 */
function includesBase(node) {
  const children = Object.values(node).filter((child) => isObject(child) && !patternOf(child));
  return node.include === "$base" || children.some(includesBase);
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/**
 * @param {any} node
 * @returns {string | undefined}
 */
function patternOf(node) {
  return [node.match || undefined, node.begin].find((pattern) => typeof pattern === "string");
}

/**
 * Lists a grammar's rules, and marks each in the raw grammar. vscode-textmate passes that mark on
 * to the compiled rule, as its `$location`.
 */
export const markRules = memoize((/** @type {string} */ grammar) => {
  /** @type {Rule[]} */
  const rules = [];
  /** @type {(node: any, pointer: string) => void} */
  const visit = (node, pointer) => {
    const children = Object.entries(node).filter(([, child]) => isObject(child));
    const pattern = patternOf(node);
    if (pattern !== undefined) {
      const traits = TRAITS.filter(([, applies]) => applies(node, pointer)).map(([text]) => text);
      node.$vscodeTextmateLocation = { name: `${grammar}#${pointer}`, pattern, traits };
      rules.push(node.$vscodeTextmateLocation);
    }
    for (const [key, child] of children) {
      visit(child, `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`);
    }
  };
  visit(readGrammar(grammar).raw, "");
  return rules;
});
