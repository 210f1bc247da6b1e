// Finds the rules in a grammar's file, and names each one by its JSON pointer.

import { nodesOf } from "../defects.mjs";
import { memoize } from "../protocol.mjs";
import { readGrammar } from "../textmate.mjs";

/** @typedef {{ name: string, pattern: string, traits: string[], features: string[] }} Rule */

export const ARRAY_ENTRY = "array in repository";

const END_DEPENDS_ON_VERSION = "so it ends at once in vscode-textmate 9.4, and never in 9.3";

/**
 * A trait is a feature of a rule that highlighters often get wrong. Reports print its text after "RULE has".
 * A hunt takes mismatches in rules with the same `feature` to have one cause. `$base` is too common for that.
 * @type {[feature: string | null, text: string, applies: (raw: any, pointer: string) => boolean][]}
 */
const TRAITS = [
  ["empty begin", '"begin": "", which matches anywhere', (raw) => raw.begin === ""],
  ["empty end", `"end": "", ${END_DEPENDS_ON_VERSION}`, (raw) => raw.end === "" && !raw.while],
  ["missing end", `no "end", ${END_DEPENDS_ON_VERSION}`, (raw) => !raw.match && raw.end === undefined && !raw.while],
  ["null capture", "a capture that is null, which still starts a token", hasNullCapture],
  [ARRAY_ENTRY, "an array around it in the repository, which vscode-textmate ignores", isInArrayEntry],
  ["\\z", "\\z, which never matches before a line's newline", usesEscapeZ],
  ["nested repository", "a nested repository", (raw, pointer) => raw.repository || pointer.includes("/repository/", 1)],
  [null, "$base, the grammar that the source began in", includesBase],
];

/** @param {any} raw */
function hasNullCapture(raw) {
  const lists = [raw.captures, raw.beginCaptures, raw.endCaptures, raw.whileCaptures];
  return lists.some((captures) => Object.values(captures ?? {}).includes(null));
}

/** @type {(raw: any, pointer: string) => boolean} */
function isInArrayEntry(_raw, pointer) {
  return /\/repository\/[^/]+\/\d+$/.test(pointer);
}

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
  for (const [node, pointer] of nodesOf(readGrammar(grammarName).raw)) {
    const pattern = startPatternOf(node);
    if (pattern === undefined) continue;
    const own = TRAITS.filter(([, , applies]) => applies(node, pointer));
    const [features, traits] = [own.flatMap(([feature]) => feature ?? []), own.map(([, text]) => text)];
    node.$vscodeTextmateLocation = { name: `${grammarName}#${pointer}`, pattern, traits, features };
    rules.push(node.$vscodeTextmateLocation);
  }
  return rules;
});
