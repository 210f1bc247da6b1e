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

/**
 * @typedef {object} Questions
 * @property {boolean} [rules] List the grammar's rules.
 * @property {boolean} [steps] Name the patterns that won in the source.
 * @property {Place[]} [places] Explain these.
 * @property {{ seed: number, parser: string }} [learn] Let later aiming start from this source.
 *   `parser` is the path of oniguruma-parser.
 * @property {Parameters<Aim["next"]>[0]} [aim] Make new sources. It comes with `learn`.
 */

const load = keepLast(async (name) => {
  const traced = await loadTraced(name);
  return { ...traced, aims: /** @type {Map<number, Aim>} */ (new Map()) };
});

await serve("vscode-textmate", async (/** @type {Request & Questions} */ request) => {
  const { grammar, source, rules, steps, places = [], learn, aim } = request;
  const traced = await load(grammar);
  const lines = splitLines(source);
  const results = scopePass(lines, traced.traceLine);
  if (learn && !traced.aims.has(learn.seed)) {
    const { parse } = await importPinned(learn.parser);
    traced.aims.set(learn.seed, new Aim(traced, parse, learn.seed));
  }
  const aiming = learn && traced.aims.get(learn.seed);
  aiming?.learn(lines, results);
  const explained = [];
  for (const place of places) explained.push(await explain(traced, lines, results, place));
  return {
    themes: applyThemes(traced, request, results),
    trace: {
      rules: rules ? markRules(grammar) : [],
      steps: steps ? [...new Set(results.flatMap((line) => line.steps.map(stepName)))] : [],
      places: explained,
      aimed: (aim && aiming?.next(aim)) ?? [],
    },
  };
});
