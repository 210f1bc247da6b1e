// The default oracle with its rules in view. It serves the adapter protocol, and a request may ask
// for more. Only rhaiform talks to it: src/fidelity/explanation has the other side.

import { importPinned, keepLast, serve, splitLines } from "../protocol.mjs";
import { applyThemes, scopePass } from "../textmate.mjs";
import { Aim } from "./aim.mjs";
import { explain } from "./explain.mjs";
import { loadTraced, stepName } from "./recorder.mjs";
import { markRules } from "./rules.mjs";

/** @import { Request } from "../protocol.mjs" */
/** @import { Place } from "./explain.mjs" */
/** @import { TracedLine } from "./recorder.mjs" */
/** @import { TokenLine } from "./replay.mjs" */

/**
 * @typedef {object} Questions
 * @property {boolean} [rules] List the grammar's rules.
 * @property {boolean} [steps] Name the patterns that won in the source.
 * @property {Place[]} [places] Explain these.
 * @property {TokenLine[] | null} [replay] The subject's tokens from the place's line on, to try out faults against.
 * @property {{ hunt: string, seed: number, parser: string }} [learn] Let this hunt's aiming start
 *   from this source. `parser` is the path of oniguruma-parser.
 * @property {Parameters<Aim["next"]>[0]} [aim] Make new sources. It comes with `learn`.
 */

const load = keepLast(async (name) => {
  const traced = await loadTraced(name);
  return { ...traced, aims: /** @type {Map<string, Aim>} */ (new Map()) };
});

/**
 * Names the patterns that won. An `end` after the last of the text is left out, since the tokens
 * would be the same without it.
 * @param {string[]} lines
 * @param {TracedLine[]} results
 */
function tellingSteps(lines, results) {
  const last = lines.findLastIndex((line) => line !== "");
  const telling = results.flatMap(({ steps }, index) => {
    return steps.filter(({ part, groups }) => part !== "end" || index < last || groups[0].start < lines[index].length);
  });
  return [...new Set(telling.map(stepName))];
}

await serve("vscode-textmate", async (/** @type {Request & Questions} */ request) => {
  const { grammar, source, rules, steps, places = [], replay = null, learn, aim } = request;
  const traced = await load(grammar);
  const lines = splitLines(source);
  const results = scopePass(lines, traced.traceLine);
  if (learn && !traced.aims.has(learn.hunt)) {
    const { parse } = await importPinned(learn.parser);
    traced.aims.set(learn.hunt, new Aim(traced, parse, learn.seed));
  }
  const aiming = learn && traced.aims.get(learn.hunt);
  aiming?.learn(lines, results);
  const explained = [];
  for (const place of places) explained.push(await explain(traced, lines, results, place, replay));
  return {
    themes: applyThemes(traced, request, results),
    trace: {
      rules: rules ? markRules(grammar) : [],
      steps: steps ? tellingSteps(lines, results) : [],
      places: explained,
      aimed: (aim && aiming?.next(aim)) ?? [],
    },
  };
});
