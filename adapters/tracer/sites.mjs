// Where rules were tried: places in earlier sources at which other text may reach another rule.

import { Openings, START } from "./openings.mjs";

/** @import { Opening } from "./openings.mjs" */
/** @import { Random } from "./random.mjs" */
/** @import { CompiledRule, Frame, TracedLine } from "./recorder.mjs" */
/** @import { Guess } from "./strings.mjs" */

/**
 * @typedef {Opening & { line: string }} Draft A source: an opening and one more line.
 * @typedef {Draft & { from: number, limit: number, frame: Frame, below: Opening }} Site
 *   A scan of a draft's line. `below` leaves open the same rules as that line does.
 */

const SITES_PER_HOST = 12;
/** A site is the start of every source made from it, and long sources are slow. */
const MAX_SITE_LENGTH = 1000;

/** @param {Draft} draft */
function lengthOf({ above, line }) {
  return above.length + line.length;
}

export class Sites {
  /** @type {Map<CompiledRule, Site[]>} */
  #byHost = new Map();
  /** @type {Map<number, CompiledRule[]>} The rules inside which each rule, by id, was tried. */
  #hosts = new Map();
  #openings = new Openings();

  /** @param {Random} random */
  constructor(random) {
    this.random = random;
  }

  /**
   * Notes the scans of a draft's line, and returns an opening for the line after it.
   * @param {Draft} draft
   * @param {TracedLine} traced
   */
  note(draft, { scans, ruleStack }) {
    const below = this.#openings.after(draft, draft.line, ruleStack);
    if (lengthOf(draft) > MAX_SITE_LENGTH) return below;
    for (const { host, candidates, frame, from, limit } of scans) {
      if (!this.#byHost.has(host)) {
        for (const id of candidates) this.#hosts.set(id, [...(this.#hosts.get(id) ?? []), host]);
        this.#byHost.set(host, []);
      }
      const sites = this.#byHost.get(host) ?? [];
      // Sites keep changing, for variety, but shorter ones are favoured.
      const slot = sites.length < SITES_PER_HOST ? sites.length : this.random.below(SITES_PER_HOST);
      const isShorter = !sites[slot] || lengthOf(draft) < lengthOf(sites[slot]);
      if (this.random.chance(sites[slot] ? (isShorter ? 0.1 : 0.02) : 1)) {
        sites[slot] = { ...draft, from: Math.min(from, limit), limit, frame, below };
      }
    }
    return below;
  }

  /** @param {CompiledRule} rule */
  hostsOf(rule) {
    return this.#hosts.get(rule.id) ?? [];
  }

  /** @param {CompiledRule} host */
  inside(host) {
    return this.#byHost.get(host) ?? [];
  }

  /**
   * Puts a guess at a site, in one of several ways.
   * @param {Site} site
   * @param {Guess} guess
   * @param {() => string} lineStart Gives the text that keeps the open rules open on a new line.
   * @returns {Draft}
   */
  place({ above, state, line, from, limit, below }, { text, startsSource, startsLine, endsLine }, lineStart) {
    const { random } = this;
    const end = endsLine && random.chance(0.9) ? "" : random.pick(["", "", " x", " ", "x", ";", "(", ")"]);
    if (startsSource && random.chance(0.5)) return { ...START, line: text + end };
    if (random.chance(startsLine && from > 0 ? 0.7 : 0.1)) {
      const indent = startsLine ? "" : random.pick(["", " "]);
      return { ...below, line: lineStart() + indent + text + end };
    }
    if (startsLine && above !== "" && random.chance(0.2)) {
      return { above, state, line: text + end };
    }
    const gap = startsLine ? "" : random.pick(["", "", "", " ", " ", "x "]);
    const rests = [line.slice(from), ` ${line.slice(from)}`, line.slice(from + 1), line.slice(limit)];
    const rest = random.chance(limit < line.length ? 0.9 : 0.35) ? random.pick(rests) : end;
    // Some rules only look ahead, and leave text to their children that must stay as it is.
    const at = random.chance(0.15) ? from + random.below(limit - from + 1) : from;
    return { above, state, line: line.slice(0, at) + gap + text + (at === from ? rest : line.slice(at)) };
  }
}
