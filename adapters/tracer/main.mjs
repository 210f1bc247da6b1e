// The tracer's entry point. It serves the adapter protocol, and also answers the `Questions` in a request.

import { brokenPatterns, missingIncludes, namingBrokenPattern } from "../defects.mjs";
import { importPinned, memoizeLatest, serve, splitLines } from "../protocol.mjs";
import { applyThemes, tokenizeLines } from "../textmate.mjs";
import { Aimer } from "./aim.mjs";
import { explain } from "./explain.mjs";
import { loadTracedGrammar, stepName } from "./recorder.mjs";
import { labelRules } from "./rules.mjs";

/** @import { Request } from "../protocol.mjs" */
/** @import { Place } from "./explain.mjs" */
/** @import { TracedGrammar, TracedLine } from "./recorder.mjs" */
/** @import { TokenLine } from "./replay.mjs" */

/**
 * @typedef {object} Questions
 * @property {boolean} [rules] List the grammar's rules, and its defects.
 * @property {boolean} [steps] List the patterns that were applied to the source.
 * @property {Place[]} [places] Explain the mismatch at each of these places.
 * @property {TokenLine[] | null} [replay] Look for a bug that gives these tokens, which start at the place's line.
 * @property {{ hunt: string, seed: number, parser: string }} [learn] Remember the source as a starting point for `aim`.
 *   `hunt` identifies the hunt that it belongs to, and `parser` is the path of oniguruma-parser.
 * @property {Parameters<Aimer["makeSources"]>[0]} [aim] Make new sources, within these limits. It needs `learn` too.
 */

const load = memoizeLatest(async (name) => {
  return { ...(await loadTracedGrammar(name)), aimersByHunt: /** @type {Map<string, Aimer>} */ (new Map()) };
});

/**
 * Names each pattern that was applied. An `end` that matches after all of the text is left out, because the tokens
 * would be the same without it.
 * @type {(lines: string[], tracedLines: TracedLine[]) => string[]}
 */
function appliedPatterns(lines, tracedLines) {
  const last = lines.findLastIndex((line) => line !== "");
  const applied = tracedLines.flatMap(({ steps }, index) => {
    return steps.filter(({ part, groups }) => part !== "end" || index < last || groups[0].start < lines[index].length);
  });
  return [...new Set(applied.map(stepName))];
}

/** @param {TracedGrammar} grammar */
function defectsOf({ name, rulesById }) {
  const used = new Set(rulesById.flatMap((rule) => rule?.$location?.name ?? []));
  return {
    brokenPatterns: Array.from(brokenPatterns(name, (rule) => used.has(rule)), ({ message }) => message),
    missingIncludes: missingIncludes(name),
    hasNoRules: used.size === 0,
  };
}

await serve("vscode-textmate", async (/** @type {Request & Questions} */ request) => {
  const { source, rules, steps, places = [], replay = null, learn, aim } = request;
  const grammar = await load(request.grammar);
  const lines = splitLines(source);
  const tracedLines = namingBrokenPattern(request.grammar, () => tokenizeLines(lines, grammar.traceLine));
  if (learn && !grammar.aimersByHunt.has(learn.hunt)) {
    const { parse } = await importPinned(learn.parser);
    grammar.aimersByHunt.set(learn.hunt, new Aimer(grammar, parse, learn.seed));
  }
  const aimer = learn && grammar.aimersByHunt.get(learn.hunt);
  aimer?.learn(lines, tracedLines);
  const explanations = [];
  for (const place of places) explanations.push(await explain(grammar, lines, tracedLines, place, replay));
  return {
    themes: applyThemes(grammar, request, tracedLines),
    trace: {
      rules: rules ? labelRules(grammar.name) : [],
      defects: rules ? defectsOf(grammar) : {},
      steps: steps ? appliedPatterns(lines, tracedLines) : [],
      places: explanations,
      aimed: (aim && aimer?.makeSources(aim)) ?? [],
    },
  };
});
