// Finds the rules in a grammar's file, and names each one by its JSON pointer.

import { memoize } from "../protocol.mjs";
import { readGrammar } from "../textmate.mjs";

/** @typedef {{ name: string, pattern: string, traits: string[] }} Rule */

const END_DEPENDS_ON_VERSION = "so it ends at once in vscode-textmate 9.4, and never in 9.3";

/**
 * A trait is a feature of a rule that highlighters often get wrong. Reports print its text after "RULE has".
 * @type {[text: string, applies: (raw: any, pointer: string) => boolean][]}
 */
const TRAITS = [
  ['"begin": "", which matches anywhere', (raw) => raw.begin === ""],
  [`"end": "", ${END_DEPENDS_ON_VERSION}`, (raw) => raw.end === "" && !raw.while],
  [`no "end", ${END_DEPENDS_ON_VERSION}`, (raw) => !raw.match && raw.end === undefined && !raw.while],
  ["a nested repository", (raw, pointer) => raw.repository || pointer.includes("/repository/", 1)],
  ["\\z, which never matches before a line's newline", usesEscapeZ],
  ["$base, the grammar that the source began in", includesBase],
];

/** @param {any} raw */
function usesEscapeZ(raw) {
  const patterns = [raw.match, raw.begin, raw.end, raw.while];
  return patterns.some((pattern) => String(pattern).match(/\\./g)?.includes("\\z"));
}

/** @type {(node: any) => boolean} Whether a rule or its captures include `$base`. Nested rules do not count. */
function includesBase(node) {
  const children = Object.values(node).filter((child) => isObject(child) && !startPatternOf(child));
  return node.include === "$base" || children.some(includesBase);
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/** @type {(node: any) => string | undefined} vscode-textmate ignores an empty `match`, but not an empty `begin`. */
function startPatternOf(node) {
  return [node.match || undefined, node.begin].find((pattern) => typeof pattern === "string");
}

/**
 * Returns a grammar's rules, and stores each one as a label in the grammar's parsed JSON. When vscode-textmate compiles
 * a rule, it copies `$vscodeTextmateLocation` to `$location`, which is how a compiled rule is traced back to the file.
 */
export const labelRules = memoize((/** @type {string} */ grammarName) => {
  /** @type {Rule[]} */
  const rules = [];
  /** @type {(node: any, pointer: string) => void} */
  const visit = (node, pointer) => {
    const children = Object.entries(node).filter(([, child]) => isObject(child));
    const pattern = startPatternOf(node);
    if (pattern !== undefined) {
      const traits = TRAITS.filter(([, applies]) => applies(node, pointer)).map(([text]) => text);
      node.$vscodeTextmateLocation = { name: `${grammarName}#${pointer}`, pattern, traits };
      rules.push(node.$vscodeTextmateLocation);
    }
    for (const [key, child] of children) visit(child, `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`);
  };
  visit(readGrammar(grammarName).raw, "");
  return rules;
});
