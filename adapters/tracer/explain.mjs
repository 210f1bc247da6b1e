// Says which rules of the grammar, and which of the theme, lie behind one place in a source.

import { memoize } from "../protocol.mjs";
import { oniguruma } from "../scanners.mjs";
import { loadRaw, readTheme } from "../textmate.mjs";
import { stepName, stepsBehind } from "./recorder.mjs";
import { markRules } from "./rules.mjs";

/** @import { Frame, Step, Traced, TracedLine } from "./recorder.mjs" */
/** @import { Rule } from "./rules.mjs" */

/**
 * @typedef {object} Place
 * @property {number} line From 0.
 * @property {number} byte
 * @property {string[]} got The subject's scopes there.
 * @property {{ theme: string, setting: "foreground" | "fontStyle" }} [style] What differs, if a style does.
 */

/** How far back other suspects are looked for. */
const MAX_SUSPECTS = 24;

/**
 * @param {Traced} traced
 * @param {string[]} lines
 * @param {TracedLine[]} results
 * @param {Place} place
 */
export async function explain(traced, lines, results, { line, byte, got, style }) {
  if (line >= lines.length) return { scopes: [], suspects: [] };
  const at = Buffer.from(lines[line]).subarray(0, byte).toString().length;
  const scopes = results[line].tokens.findLast(({ startIndex }) => startIndex <= at)?.scopes ?? [];
  if (style) {
    const rule = await themeRule(style.theme, style.setting, scopes);
    return { scopes, suspects: [{ step: rule.name, rule, open: [] }] };
  }
  const here = results[line].steps.filter(({ groups }) => groups[0].start <= at);
  const above = results.slice(Math.max(0, line - MAX_SUSPECTS), line).flatMap(({ steps }) => steps);
  const latestFirst = [...above, ...here].reverse();
  const likeliest = likeliestStep(scopes, got, here, at, latestFirst);
  const byName = new Map();
  for (const step of likeliest ? [likeliest, ...latestFirst] : latestFirst) {
    if (byName.size < MAX_SUSPECTS && !byName.has(stepName(step))) byName.set(stepName(step), step);
  }
  const suspects = Array.from(byName, ([name, step]) => ({ step: name, ...describe(traced, step) }));
  const ignored = ignoredRuleAt(traced, lines[line], at, likeliest, got);
  return { scopes, suspects, ignored, isBare: !likeliest };
}

/**
 * @param {string[]} want
 * @param {string[]} got
 * @param {Step[]} here The steps on the line that start no later than the place.
 * @param {number} at
 * @param {Step[]} latestFirst
 */
function likeliestStep(want, got, here, at, latestFirst) {
  let depth = 0;
  while (depth < want.length && want[depth] === got[depth]) depth += 1;
  const covers = (/** @type {Step} */ step) => here.includes(step) && step.groups[0].end > at;
  // The subject may still be inside a rule that the oracle has just left.
  for (const step of latestFirst.filter((step) => !covers(step) || step.part === "end")) {
    const inside = step.frame.contentNameScopesList.getScopeNames();
    if (step.part === "end" && depth < got.length && inside[depth] === got[depth]) return step;
    if (step.groups[0].start < step.groups[0].end) break;
  }
  const owners = stepsBehind(want);
  const endsHere = here.findLast(({ groups }) => groups[0].end === at);
  return owners[depth] ?? here.findLast(covers) ?? endsHere ?? owners.at(-1);
}

/**
 * A step's rule, and those open around it from the outermost.
 * @param {Traced} traced
 * @param {Step} step
 */
function describe({ compiled }, { rule, part, frame, unmatched }) {
  /** @type {Rule[]} */
  const open = [];
  /** @type {Frame | null} */
  let around = part === "start" ? frame : frame.parent;
  for (; around; around = around.parent) {
    const { $location } = compiled[around.ruleId];
    if ($location) open.unshift($location);
  }
  const traits = [...(rule.$location?.traits ?? [])];
  if (unmatched) traits.push(`${unmatched} in a scope name, for a group that matched nothing`);
  return { rule: { ...rule.$location, traits }, open };
}

const scannerOf = memoize((/** @type {string} */ pattern) => new oniguruma.OnigScanner([pattern]));

/**
 * A rule that would start at the place, had vscode-textmate not dropped it.
 * @param {Traced} traced
 * @param {string} line
 * @param {number} at
 * @param {Step | undefined} step What the oracle did there instead.
 * @param {string[]} got
 */
function ignoredRuleAt(traced, line, at, step, got) {
  const around = step ? [...describe(traced, step).open, step.rule.$location] : [];
  const grammars = [traced.name, ...around.map((rule) => rule?.name.split("#")[0])];
  const found = traced.compiled.find((rule) => {
    if (!rule?.$location || !rule.hasMissingPatterns || rule.patterns?.length !== 0) return false;
    const { name, pattern } = rule.$location;
    const parent = markRules(name.split("#")[0]).findLast((outer) => name.startsWith(`${outer.name}/`));
    const isInReach = parent ? around.some((open) => open?.name === parent.name) : grammars.includes(name.split("#")[0]);
    const isInScopes = !rule._name || got.includes(rule._name.split(" ")[0]);
    const match = isInReach && isInScopes && scannerOf(pattern).findNextMatchSync(`${line}\n`, at);
    return match && match.captureIndices[0].start === at;
  });
  return found && { ...found.$location, traits: ["children that all fail to resolve"] };
}

/**
 * Asks vscode-textmate itself which rule wins, with a theme whose colours are the rules' numbers.
 * @param {string} theme
 * @param {"foreground" | "fontStyle"} setting
 * @param {string[]} scopes
 * @returns {Promise<Rule>}
 */
async function themeRule(theme, setting, [scopeName = "source", ...inner]) {
  const rules = readTheme(theme).settings;
  const numbered = rules.map(({ scope, settings }, index) => {
    const value = settings?.[setting];
    const isSet = setting === "foreground" ? /^#[\da-f]{3,8}$/i.test(value ?? "") : typeof value === "string";
    return { scope, settings: settings && (isSet ? { foreground: `#${String(index).padStart(6, "0")}` } : {}) };
  });
  const patterns = [{ match: "x", name: inner.join(" ") }];
  const { registry, grammar, dispose } = await loadRaw([/** @type {any} */ ({ scopeName, patterns })]);
  registry.setTheme({ settings: numbered });
  const metadata = grammar.tokenizeLine2("x", null).tokens[1];
  const index = Number(registry.getColorMap()[(metadata >>> 15) & 511].slice(1));
  dispose();
  if (index > 0) {
    const pattern = [rules[index].scope ?? ""].flat().join(", ");
    return { name: `${theme}#/tokenColors/${index - 1}`, pattern, traits: [] };
  }
  const isMissing = setting === "foreground" && !rules[0].settings.foreground;
  const traits = isMissing ? ["no value in this theme, so the default is #000000"] : [];
  return { name: `${theme}#/colors/editor.foreground`, pattern: "", traits };
}
