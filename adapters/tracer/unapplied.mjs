// Finds a rule that the oracle did not apply at a place, but that the subject seems to have.

import { scannerOf } from "../scanners.mjs";
import { markRules } from "./rules.mjs";

/** @import { CompiledRule, Scan, Step, Traced } from "./recorder.mjs" */
/** @import { Rule } from "./rules.mjs" */

/**
 * Where the first match at or after `from` is.
 * @param {Rule} rule
 * @param {string} line
 * @param {number} from
 */
function search({ pattern }, line, from) {
  return scannerOf(pattern).findNextMatchSync(`${line}\n`, from)?.captureIndices[0];
}

/** @param {Rule | undefined} rule */
function grammarOf(rule) {
  return rule?.name.split("#")[0] ?? "";
}

/**
 * A rule that would start at the place, had vscode-textmate not dropped it.
 * @param {Traced} traced
 * @param {string} line
 * @param {number} at
 * @param {(Rule | undefined)[]} around The rules that the oracle is in there.
 * @param {string[]} got The subject's scopes there.
 */
export function ignoredRuleAt(traced, line, at, around, got) {
  const grammars = [traced.name, ...around.map(grammarOf)];
  const found = traced.compiled.find((compiled) => {
    const rule = compiled?.$location;
    if (!rule || !compiled.hasMissingPatterns || compiled.patterns?.length !== 0) return false;
    const parent = markRules(grammarOf(rule)).findLast((outer) => rule.name.startsWith(`${outer.name}/`));
    const isInReach = parent ? around.some((open) => open?.name === parent.name) : grammars.includes(grammarOf(rule));
    const isInScopes = !compiled._name || got.includes(compiled._name.split(" ")[0]);
    return isInReach && isInScopes && search(rule, line, at)?.start === at;
  });
  return found && { ...found.$location, traits: ["children that all fail to resolve"] };
}

/**
 * The scopes that a rule can give first to the text that it matches.
 * @param {CompiledRule} rule
 */
function outerScopesOf(rule) {
  const givers = rule._name ? [rule] : (rule.captures ?? rule.beginCaptures ?? []);
  return givers.map((giver) => giver?._name?.split(" ")[0]);
}

/**
 * A rule whose scope the subject gave to a token, and that matches the token only if the text on
 * one side or both is taken away. The subject has then got an anchor or a look-around wrong.
 * @param {Traced} traced
 * @param {string} line
 * @param {Scan[]} scans
 * @param {{ at: number, end: number, depth: number, scope?: string }} token
 *   `scope` is the first of its scopes that the oracle lacks, and `depth` how many come before it.
 * @returns {Step | undefined}
 */
export function misappliedStepAt({ compiled }, line, scans, { at, end, depth, scope }) {
  const scan = scans.findLast(({ from, limit, frame }) => {
    return from <= at && at < limit && frame.contentNameScopesList.getScopeNames().length === depth;
  });
  if (!scan || !scope) return undefined;
  const givers = scan.candidates.map((id) => compiled[id]).filter((rule) => rule && outerScopesOf(rule).includes(scope));
  const rules = givers.flatMap(({ $location }) => $location ?? []);
  /** @type {(rule: Rule, text: string, from: number, index: number) => boolean} */
  const covers = (rule, text, from, index) => {
    const match = search(rule, text, from);
    return match !== undefined && match.start <= index && index < match.end;
  };
  // If such a rule does match, the subject fell back on it, and the fault is in the one that it missed.
  if (rules.some((rule) => covers(rule, line, scan.from, at) || covers(rule, line, at, at))) return undefined;
  const rule = rules.find((rule) => {
    const rests = [line.slice(at), line.slice(at, end)];
    return covers(rule, line.slice(0, end), at, at) || rests.some((text) => covers(rule, text, 0, 0));
  });
  const giver = givers.find(({ $location }) => rule && $location === rule);
  return giver && { rule: giver, part: "start", groups: [{ start: at, end }], frame: scan.frame };
}
