// Remembers where each container's children were tried in earlier sources, and inserts new text at those sites.

import { textmate } from "../textmate.mjs";

/** @import { StateStack } from "vscode-textmate" */
/** @import { Random } from "./random.mjs" */
/** @import { CompiledRule, Frame, TracedLine } from "./recorder.mjs" */
/** @import { GeneratedText } from "./strings.mjs" */

/**
 * @typedef {{ text: string, state: StateStack }} Prefix Whole lines, and the tokenizer's state after them.
 * @typedef {{ prefix: Prefix, line: string }} Draft
 * @typedef {Draft & { from: number, limit: number, frame: Frame, nextPrefix: Prefix }} Site
 *   One scan of a draft's line. `nextPrefix` ends in the same state as that line does.
 */

const SITES_PER_CONTAINER = 12;
/** Longer drafts give no sites, because every source made from such a site would be long too, and so slow. */
const MAX_DRAFT_LENGTH = 1000;

/** @type {Prefix} */
export const EMPTY_PREFIX = { text: "", state: textmate.INITIAL };

/** @type {(frame: Frame | null) => string} Two states have the same key if the same patterns apply to the next line. */
function stateKey(frame) {
  if (!frame) return "";
  return `${stateKey(frame.parent)} ${frame.ruleId}${frame.beginRuleCapturedEOL ? "$" : ""} ${frame.endRule}`;
}

/** @param {Draft} draft */
function lengthOf({ prefix, line }) {
  return prefix.text.length + line.length;
}

export class Sites {
  /** @type {Map<CompiledRule, Site[]>} */
  #sitesByContainer = new Map();
  /** @type {Map<number, CompiledRule[]>} */
  #containersByRuleId = new Map();
  /** @type {Map<string, Prefix>} */
  #prefixesByState = new Map();

  /** @param {Random} random */
  constructor(random) {
    this.random = random;
  }

  /**
   * Stores the scans of a draft's line as sites, and returns a prefix for the line after it.
   * @type {(draft: Draft, tracedLine: TracedLine) => Prefix}
   */
  add(draft, { scans, ruleStack }) {
    const text = `${draft.prefix.text}${draft.line}\n`;
    const nextPrefix = this.#shortestEquivalent({ text, state: ruleStack });
    if (lengthOf(draft) > MAX_DRAFT_LENGTH) return nextPrefix;
    for (const { container, candidates, frame, from, limit } of scans) {
      if (!this.#sitesByContainer.has(container)) {
        for (const id of candidates) this.#containersByRuleId.set(id, [...this.containersOf(id), container]);
        this.#sitesByContainer.set(container, []);
      }
      // Once the list is full, a new site sometimes replaces an old one, for variety. Shorter sites do so more often.
      const sites = this.inside(container);
      const slot = sites.length < SITES_PER_CONTAINER ? sites.length : this.random.integerBelow(SITES_PER_CONTAINER);
      let storeChance = 1;
      if (sites[slot]) storeChance = lengthOf(draft) < lengthOf(sites[slot]) ? 0.1 : 0.02;
      if (!this.random.chance(storeChance)) continue;
      sites[slot] = { ...draft, from: Math.min(from, limit), limit, frame, nextPrefix };
    }
    return nextPrefix;
  }

  /**
   * Returns the shortest known prefix that ends in the same state as this one. Both highlighters read the prefix of
   * every new source again, so short prefixes make a hunt faster.
   * @param {Prefix} prefix
   */
  #shortestEquivalent(prefix) {
    const key = stateKey(/** @type {any} */ (prefix.state));
    const known = this.#prefixesByState.get(key);
    if (known && known.text.length <= prefix.text.length) return known;
    this.#prefixesByState.set(key, prefix);
    return prefix;
  }

  /**
   * Returns the containers in which this rule has been tried.
   * @param {number} ruleId
   */
  containersOf(ruleId) {
    return this.#containersByRuleId.get(ruleId) ?? [];
  }

  /** @param {CompiledRule} container */
  inside(container) {
    return this.#sitesByContainer.get(container) ?? [];
  }

  /**
   * Makes a draft by inserting text at a site. The exact position is random, and tends to suit the text's anchors.
   * @param {Site} site
   * @param {GeneratedText} generated
   * @param {() => string} continuation Returns the text that a new line must start with to keep `while` rules open.
   * @returns {Draft}
   */
  insert({ prefix, line, from, limit, nextPrefix }, { text, startsSource, startsLine, endsLine }, continuation) {
    const { random } = this;
    const suffix = endsLine && random.chance(0.9) ? "" : random.pick(["", "", " x", " ", "x", ";", "(", ")"]);
    // The text may become the whole source, follow the site's line, or replace that line.
    if (startsSource && random.chance(0.5)) return { prefix: EMPTY_PREFIX, line: text + suffix };
    if (random.chance(startsLine && from > 0 ? 0.7 : 0.1)) {
      const indent = startsLine ? "" : random.pick(["", " "]);
      return { prefix: nextPrefix, line: continuation() + indent + text + suffix };
    }
    if (startsLine && prefix.text !== "" && random.chance(0.2)) return { prefix, line: text + suffix };
    // Otherwise it goes into the site's line. Inside a capture the rest of the line is usually kept, so that the rule
    // with the capture still matches.
    const gap = startsLine ? "" : random.pick(["", "", "", " ", " ", "x "]);
    const tails = [line.slice(from), ` ${line.slice(from)}`, line.slice(from + 1), line.slice(limit)];
    const tail = random.chance(limit < line.length ? 0.9 : 0.35) ? random.pick(tails) : suffix;
    // Sometimes insert further along. A container that began with a look-ahead needs the text at `from` to stay.
    const at = random.chance(0.15) ? from + random.integerBelow(limit - from + 1) : from;
    return { prefix, line: line.slice(0, at) + gap + text + (at === from ? tail : line.slice(at)) };
  }
}
