// Says which rules of the grammar, and which of the theme, lie behind one place in a source.

import { stepName, stepsBehind } from "./recorder.mjs";
import { Replay } from "./replay.mjs";
import { themeRule } from "./styles.mjs";
import { ignoredRuleAt, misappliedStepAt } from "./unapplied.mjs";

/** @import { Frame, Step, Traced, TracedLine } from "./recorder.mjs" */
/** @import { TokenLine } from "./replay.mjs" */
/** @import { Rule } from "./rules.mjs" */

/**
 * @typedef {object} Place
 * @property {number} line From 0.
 * @property {number} byte
 * @property {string[]} got The subject's scopes there.
 * @property {number} gotEnd The byte at which the subject's token ends.
 * @property {{ theme: string, setting: "foreground" | "fontStyle" }} [style] What differs, if a style does.
 */

/** How far back other suspects are looked for. */
const MAX_SUSPECTS = 24;
const MAX_REPLAYS = 12;
const MISAPPLIED = "no match there, yet the subject seems to have found one";

/**
 * @param {Traced} traced
 * @param {string[]} lines
 * @param {TracedLine[]} results
 * @param {Place} place
 * @param {TokenLine[] | null} subjects The subject's tokens from that line on, if faults are to be tried out.
 */
export async function explain(traced, lines, results, { line, byte, got, gotEnd, style }, subjects) {
  if (line >= lines.length) return { scopes: [], suspects: [] };
  const [at, end] = [byte, gotEnd].map((bytes) => Buffer.from(lines[line]).subarray(0, bytes).toString().length);
  const scopes = tokenAt(results[line], at)?.scopes ?? [];
  if (style) {
    const rule = await themeRule(style.theme, style.setting, scopes);
    return { scopes, suspects: [{ step: rule.name, rule, open: [] }] };
  }
  const here = results[line].steps.filter(({ groups }) => groups[0].start <= at);
  const above = results.slice(Math.max(0, line - MAX_SUSPECTS), line).flatMap(({ steps }) => steps);
  const latestFirst = [...above, ...here].reverse();
  let depth = 0;
  while (depth < scopes.length && scopes[depth] === got[depth]) depth += 1;
  const likeliest = likeliestStep(scopes, got, depth, here, at, latestFirst);
  const byName = new Map();
  for (const step of likeliest ? [likeliest, ...latestFirst] : latestFirst) {
    if (byName.size < MAX_SUSPECTS && !byName.has(stepName(step))) byName.set(stepName(step), step);
  }
  const replay = subjects && new Replay(traced, lines, results, { line, at }, subjects);
  const missed = [...byName.values()].slice(0, MAX_REPLAYS).filter((step) => replay?.isMissed(step));
  const suspects = Array.from(byName, ([name, step]) => {
    return { step: name, isMissed: missed.includes(step), ...describe(traced, step) };
  });
  const around = likeliest ? [...openAround(traced, likeliest), likeliest.rule.$location] : [];
  const ignored = ignoredRuleAt(traced, lines[line], at, around, got);
  const byScope = () => misappliedStepAt(traced, lines[line], results[line].scans, { at, end, depth, scope: got[depth] });
  const stray = missed.length > 0 ? undefined : (replay?.extraStep() ?? byScope());
  const misapplied = stray && { step: stepName(stray), ...describe(traced, stray, [MISAPPLIED]) };
  return { scopes, suspects, ignored, misapplied, isBare: !likeliest };
}

/** @type {(line: TracedLine, at: number) => TracedLine["tokens"][0] | undefined} */
function tokenAt({ tokens }, at) {
  return tokens.findLast(({ startIndex }) => startIndex <= at);
}

/**
 * @param {string[]} want
 * @param {string[]} got
 * @param {number} depth How many of the outer scopes the two share.
 * @param {Step[]} here The steps on the line that start no later than the place.
 * @param {number} at
 * @param {Step[]} latestFirst
 */
function likeliestStep(want, got, depth, here, at, latestFirst) {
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
 * The rules that are open in a frame, from the outermost.
 * @param {Traced} traced
 * @param {Frame | null} frame
 * @returns {Rule[]}
 */
function openIn(traced, frame) {
  if (!frame) return [];
  const { $location } = traced.compiled[frame.ruleId];
  return [...openIn(traced, frame.parent), ...($location ? [$location] : [])];
}

/** @type {(traced: Traced, step: Step) => Rule[]} */
function openAround(traced, { part, frame }) {
  return openIn(traced, part === "start" ? frame : frame.parent);
}

/**
 * A step's rule, and those open around it.
 * @param {Traced} traced
 * @param {Step} step
 * @param {string[]} [notes]
 */
function describe(traced, step, notes = []) {
  const { rule, unmatched } = step;
  const traits = [...(rule.$location?.traits ?? []), ...notes];
  if (unmatched) traits.push(`${unmatched} in a scope name, for a group that matched nothing`);
  return { rule: { ...rule.$location, traits }, open: openAround(traced, step) };
}
