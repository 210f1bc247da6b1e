// Finds a rule that the subject seems to have applied at a place, although the oracle did not.

import { scannerFor } from "../scanners.mjs";
import { ARRAY_ENTRY, labelRules } from "./rules.mjs";

/** @import { CompiledRule, Range, Scan, Step, TracedGrammar } from "./recorder.mjs" */
/** @import { Rule } from "./rules.mjs" */

/** @type {(rule: Rule, line: string, from: number) => Range | undefined} */
function firstMatch({ pattern }, line, from) {
  return scannerFor(pattern).findNextMatchSync(`${line}\n`, from)?.captureIndices[0];
}

/** @param {Rule | undefined} rule */
function grammarNameOf(rule) {
  return rule?.name.split("#")[0] ?? "";
}

/**
 * vscode-textmate ignores a rule if none of its children can be resolved. This finds such a rule that matches at `at`.
 * @param {TracedGrammar} grammar
 * @param {string} line
 * @param {number} at
 * @param {(Rule | undefined)[]} enclosing The rules that the oracle is inside there.
 * @param {string[]} got The subject's scopes there.
 */
export function findIgnoredRule(grammar, line, at, enclosing, got) {
  const grammarNames = [grammar.name, ...enclosing.map(grammarNameOf)];
  const ignored = grammar.rulesById.find((compiled) => {
    const rule = compiled?.$location;
    if (!rule || !compiled.hasMissingPatterns || compiled.patterns?.length !== 0) return false;
    const grammarName = grammarNameOf(rule);
    const parent = labelRules(grammarName).findLast((outer) => rule.name.startsWith(`${outer.name}/`));
    const isReachable = parent
      ? enclosing.some((open) => open?.name === parent.name)
      : grammarNames.includes(grammarName);
    const fitsSubject = !compiled._name || got.includes(compiled._name.split(" ")[0]);
    return isReachable && fitsSubject && firstMatch(rule, line, at)?.start === at;
  });
  return ignored && { ...ignored.$location, traits: ["children that all fail to resolve"] };
}

/**
 * vscode-textmate also ignores a repository entry that is an array. This finds a rule in one whose match covers `at`.
 * @type {(grammar: TracedGrammar, line: string, at: number) => Rule | undefined}
 */
export function findRuleInArray(grammar, line, at) {
  return labelRules(grammar.name).find((rule) => {
    if (!rule.features.includes(ARRAY_ENTRY)) return false;
    let match = firstMatch(rule, line, 0);
    while (match && match.end < at) match = firstMatch(rule, line, Math.max(match.end, match.start + 1));
    return match !== undefined && match.start <= at;
  });
}

/**
 * The outermost scope of a rule's match comes from its name, or else from one of its captures.
 * @param {CompiledRule} rule
 */
function outermostScopesOf(rule) {
  const named = rule._name ? [rule] : (rule.captures ?? rule.beginCaptures ?? []);
  return named.map((each) => each?._name?.split(" ")[0]);
}

/**
 * Finds a rule that has the scope of the subject's token, but matches that token only when the text before or after it
 * is cut off. That suggests that the subject got an anchor or a look-around wrong.
 * @param {TracedGrammar} grammar
 * @param {string} line
 * @param {Scan[]} scans
 * @param {{ at: number, end: number, depth: number, scope?: string }} token
 *   `scope` is the token's first scope that the oracle lacks, and `depth` is the index of that scope.
 * @returns {Step | undefined}
 */
export function findMisappliedStep({ rulesById }, line, scans, { at, end, depth, scope }) {
  const scan = scans.findLast(({ from, limit, frame }) => {
    return from <= at && at < limit && frame.contentNameScopesList.getScopeNames().length === depth;
  });
  if (!scan || !scope) return undefined;
  const candidates = scan.candidates.map((id) => rulesById[id]);
  const rules = candidates.filter((rule) => rule && outermostScopesOf(rule).includes(scope));
  /** @type {(rule: CompiledRule, text: string, from: number, offset: number) => boolean} */
  const matchCovers = ({ $location }, text, from, offset) => {
    const match = $location && firstMatch($location, text, from);
    return match !== undefined && match.start <= offset && offset < match.end;
  };
  // If one of them matches the uncut line, the subject's bug is that it missed the rule that should have won.
  if (rules.some((rule) => matchCovers(rule, line, scan.from, at) || matchCovers(rule, line, at, at))) return undefined;
  const rule = rules.find((rule) => {
    const cutAtStart = [line.slice(at), line.slice(at, end)];
    return matchCovers(rule, line.slice(0, end), at, at) || cutAtStart.some((text) => matchCovers(rule, text, 0, 0));
  });
  return rule && { rule, part: "start", groups: [{ start: at, end }], frame: scan.frame };
}
