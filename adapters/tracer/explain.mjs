// Finds the rules of the grammar, or the rule of the theme, that may have caused a mismatch.

import { stepName, stepsOfScopes } from "./recorder.mjs";
import { Replay, utf16Offset } from "./replay.mjs";
import { findThemeRule } from "./styles.mjs";
import { findIgnoredRule, findMisappliedStep, findRuleInArray } from "./unapplied.mjs";

/** @import { Frame, Step, TracedGrammar, TracedLine } from "./recorder.mjs" */
/** @import { TokenLine } from "./replay.mjs" */
/** @import { Rule } from "./rules.mjs" */

/**
 * @typedef {object} Place
 * @property {number} line The first line is 0.
 * @property {number} byte
 * @property {string[]} got The scopes of the subject's token there.
 * @property {number} gotEnd The byte at which that token ends.
 * @property {{ theme: string, setting: "foreground" | "fontStyle" }} [style] Present if only the style differs.
 */

const MAX_LINES_BACK = 24;
const MAX_SUSPECTS = 24;
const MAX_REPLAYED_SUSPECTS = 12;
const MISAPPLIED_TRAIT = "no match there, yet the subject seems to have found one";

/**
 * Returns what the Rust side reads as `PlaceClues`.
 * @param {TracedGrammar} grammar
 * @param {string[]} lines
 * @param {TracedLine[]} tracedLines
 * @param {Place} place
 * @param {TokenLine[] | null} subjectTokens They start at the place's line. Without them, nothing is replayed.
 */
export async function explain(grammar, lines, tracedLines, { line, byte, got, gotEnd, style }, subjectTokens) {
  if (line >= lines.length) return { scopes: [], suspects: [] };
  const [at, end] = [utf16Offset(lines[line], byte), utf16Offset(lines[line], gotEnd)];
  const { tokens, steps, scans } = tracedLines[line];
  const scopes = tokens.findLast(({ startIndex }) => startIndex <= at)?.scopes ?? [];
  if (style) {
    const rule = await findThemeRule(style.theme, style.setting, scopes);
    return { scopes, suspects: [{ step: rule.name, rule, open: [] }] };
  }

  // A bug may show only later in the source, so every recent step is a suspect. Each pattern is listed once.
  const onLine = steps.filter(({ groups }) => groups[0].start <= at);
  const above = tracedLines.slice(Math.max(0, line - MAX_LINES_BACK), line).flatMap(({ steps }) => steps);
  const latestFirst = [...above, ...onLine].reverse();
  let depth = 0;
  while (depth < scopes.length && scopes[depth] === got[depth]) depth += 1;
  const likeliest = likeliestStep(scopes, got, depth, onLine, at, latestFirst);
  const byName = new Map();
  for (const step of likeliest ? [likeliest, ...latestFirst] : latestFirst) {
    if (byName.size < MAX_SUSPECTS && !byName.has(stepName(step))) byName.set(stepName(step), step);
  }
  const replay = subjectTokens && new Replay(grammar, lines, tracedLines, { line, at }, subjectTokens);
  const missed = [...byName.values()].slice(0, MAX_REPLAYED_SUSPECTS).filter((step) => replay?.subjectMissed(step));
  const suspects = Array.from(byName, ([name, step]) => {
    return { step: name, isMissed: missed.includes(step), ...describe(grammar, step) };
  });

  // The subject may instead have applied a rule that the oracle did not.
  const enclosing = likeliest ? [...rulesAround(grammar, likeliest), likeliest.rule.$location] : [];
  const ignored = findIgnoredRule(grammar, lines[line], at, enclosing, got) ?? findRuleInArray(grammar, lines[line], at);
  const findByScope = () => findMisappliedStep(grammar, lines[line], scans, { at, end, depth, scope: got[depth] });
  const extra = missed.length > 0 ? undefined : (replay?.findExtraStep() ?? findByScope());
  const misapplied = extra && { step: stepName(extra), ...describe(grammar, extra, [MISAPPLIED_TRAIT]) };
  return { scopes, suspects, ignored, misapplied, isBare: !likeliest };
}

/**
 * @param {string[]} want The oracle's scopes.
 * @param {string[]} got The subject's scopes.
 * @param {number} depth The index of the first scope that differs.
 * @param {Step[]} onLine The steps on the place's line that start at or before `at`.
 * @param {number} at
 * @param {Step[]} latestFirst Those steps and the ones on the lines above.
 */
function likeliestStep(want, got, depth, onLine, at, latestFirst) {
  const coversPlace = (/** @type {Step} */ step) => onLine.includes(step) && step.groups[0].end > at;
  // If the subject still has the scope of a rule that the oracle has just closed, it missed that rule's `end`.
  // Several rules can close at one position, so look back as far as the last step that matched some text.
  for (const step of latestFirst.filter((step) => !coversPlace(step) || step.part === "end")) {
    const scopesInside = step.frame.contentNameScopesList.getScopeNames();
    if (step.part === "end" && depth < got.length && scopesInside[depth] === got[depth]) return step;
    if (step.groups[0].start < step.groups[0].end) break;
  }
  // Otherwise blame the step that pushed the first scope that differs, or else the nearest step.
  const pushedBy = stepsOfScopes(want);
  const endsAtPlace = onLine.findLast(({ groups }) => groups[0].end === at);
  return pushedBy[depth] ?? onLine.findLast(coversPlace) ?? endsAtPlace ?? pushedBy.at(-1);
}

/** @type {(grammar: TracedGrammar, frame: Frame | null) => Rule[]} The outermost rule comes first. */
function openRules(grammar, frame) {
  if (!frame) return [];
  const { $location } = grammar.rulesById[frame.ruleId];
  return [...openRules(grammar, frame.parent), ...($location ? [$location] : [])];
}

/**
 * Lists the open rules that enclose a step's rule, without that rule itself.
 * @type {(grammar: TracedGrammar, step: Step) => Rule[]}
 */
function rulesAround(grammar, { part, frame }) {
  return openRules(grammar, part === "start" ? frame : frame.parent);
}

/** @type {(grammar: TracedGrammar, step: Step, extraTraits?: string[]) => { rule: Partial<Rule>, open: Rule[] }} */
function describe(grammar, step, extraTraits = []) {
  const { rule, emptyGroupInName } = step;
  const traits = [...(rule.$location?.traits ?? []), ...extraTraits];
  if (emptyGroupInName) traits.push(`${emptyGroupInName} in a scope name, for a group that matched nothing`);
  return { rule: { ...rule.$location, traits }, open: rulesAround(grammar, step) };
}
