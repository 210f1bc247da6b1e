// Aims at what no source has reached yet: a rule, its `end`, a capture, a word in a list. It puts
// text made from the pattern where the rule was tried, and goes on from whatever that reaches.

import { memoize } from "../protocol.mjs";
import { START } from "./openings.mjs";
import { Random } from "./random.mjs";
import { Sites } from "./sites.mjs";
import { guess, parseTree } from "./strings.mjs";

/** @import { CompiledRule, Frame, Part, Traced, TracedLine } from "./recorder.mjs" */
/** @import { Draft } from "./sites.mjs" */
/** @import { Node } from "./strings.mjs" */

/**
 * @typedef {object} Target
 * @property {CompiledRule} rule
 * @property {Part | "content"} part
 * @property {number} [group] A group of the pattern that must match some text.
 * @property {Node} [choice] An alternative of the pattern to go through.
 * @property {Node} [guard] An anchor or look-around of the pattern to break.
 */

/** @type {[Part, "captures" | "beginCaptures" | "endCaptures" | "whileCaptures"][]} */
const CAPTURES = [
  ["start", "captures"],
  ["start", "beginCaptures"],
  ["end", "endCaptures"],
  ["while", "whileCaptures"],
];
const TRIES_PER_RULE = 8;
const TRIES_PER_DETAIL = 3;
const CHOICES_PER_SWEEP = 300;
const NEAR_MISSES_PER_SWEEP = 100;
const VARIATIONS_PER_SWEEP = 60;

/** @type {(target: Target) => string} */
function keyOf({ rule, part, group }) {
  return `${rule.id} ${part} ${group}`;
}

/** @type {(rule: CompiledRule, part: Target["part"]) => string | undefined} */
function patternOf(rule, part) {
  const { $location, debugEndRegExp, debugWhileRegExp } = rule;
  const content = debugEndRegExp ?? debugWhileRegExp ? "[a-z] ?[^\\n]?" : undefined;
  return { start: $location?.pattern, end: debugEndRegExp, while: debugWhileRegExp, content }[part];
}

/**
 * What a file would give back: no half of a surrogate pair, and no CRLF.
 * @param {string} source
 */
function storable(source) {
  return Buffer.from(source).toString().replaceAll(/\r+\n/g, "\n");
}

export class Aim {
  /** @type {Set<string>} The keys of the targets that some source has reached. */
  #reached = new Set();
  /** @type {Map<number, Target>} The capture that each list of children, by id, is for. */
  #captureOf = new Map();
  /** @type {Target[]} Rules, and the captures that lead to more rules. */
  #rules = [];
  /** @type {Target[]} */
  #details = [];
  /** @type {Target[]} */
  #choices = [];
  /** @type {Target[]} In the order in which to try them. */
  #guards = [];
  /** @type {Target[]} The patterns that have been reached, to vary. */
  #variable = [];
  #sweeps = this.#sweep();

  /**
   * @param {Traced} traced
   * @param {typeof import("oniguruma-parser/parser").parse} parse
   * @param {number} seed
   */
  constructor(traced, parse, seed) {
    this.traced = traced;
    this.random = new Random(seed);
    this.sites = new Sites(this.random);
    this.treeOf = memoize((/** @type {string} */ pattern) => parseTree(parse, pattern));
    traced.compiled.filter((rule) => this.#isOwn(rule)).forEach((rule) => this.#addTargets(rule));
    this.#try({ ...START, line: "" });
  }

  /** @param {CompiledRule | null} rule */
  #isOwn(rule) {
    return rule?.$location?.name.startsWith(`${this.traced.name}#`);
  }

  /** @param {CompiledRule} rule */
  #addTargets(rule) {
    this.#rules.push({ rule, part: "start" });
    this.#details.push({ rule, part: "start", group: 0 });
    for (const part of /** @type {const} */ (["end", "while", "content"])) {
      if (patternOf(rule, part)) this.#details.push({ rule, part });
    }
    for (const [part, field] of CAPTURES) {
      rule[field]?.forEach((capture, group) => {
        const [target, children] = [{ rule, part, group }, capture?.retokenizeCapturedWithRuleId];
        if (children) this.#captureOf.set(children, target);
        if (capture) (children ? this.#rules : this.#details).push(target);
      });
    }
  }

  /**
   * Learns from a source that came from elsewhere.
   * @param {string[]} lines
   * @param {TracedLine[]} traced
   */
  learn(lines, traced) {
    let opening = START;
    lines.forEach((line, index) => {
      opening = this.sites.note({ ...opening, line }, traced[index]);
      this.#noteReached(line, traced[index]);
    });
  }

  /**
   * Makes sources that reach something new, or something old in a new way.
   * @param {{ sources: number, tries: number, milliseconds: number }} limits
   */
  next({ sources, tries, milliseconds }) {
    const [made, until] = [/** @type {string[]} */ ([]), performance.now() + milliseconds];
    while (made.length < sources && tries-- > 0 && performance.now() < until) {
      const draft = this.#sweeps.next().value;
      // One more line shows which rules the draft has left open.
      if (draft) made.push(storable(`${draft.above}${draft.line}\nx\n`));
    }
    return made;
  }

  /** @returns {Generator<Draft | undefined, never>} An item for each try. */
  *#sweep() {
    const { random } = this;
    for (;;) {
      // Rules come first, for as long as there is headway.
      if ((yield* this.#pursue(this.#rules, TRIES_PER_RULE)) > 1) continue;
      yield* this.#pursue(this.#details, TRIES_PER_DETAIL);
      for (let count = Math.min(CHOICES_PER_SWEEP, this.#choices.length); count > 0; count -= 1) {
        const index = random.below(this.#choices.length);
        const draft = this.#attempt(this.#choices[index]);
        if (draft) this.#choices.splice(index, 1);
        yield draft;
      }
      // A near miss reaches nothing new, but shows a subject that matches too much.
      for (const target of this.#guards.splice(0, NEAR_MISSES_PER_SWEEP)) {
        this.#guards.push(target);
        yield this.#draft(target);
      }
      for (let count = VARIATIONS_PER_SWEEP; count > 0; count -= 1) {
        yield this.#variable.length > 0 ? this.#attempt(random.pick(this.#variable)) : undefined;
      }
    }
  }

  /**
   * @param {Target[]} targets
   * @param {number} tries
   * @returns {Generator<Draft | undefined, number>} Returns how many of them it reached.
   */
  *#pursue(targets, tries) {
    let count = 0;
    for (const target of targets) {
      const key = keyOf(target);
      if (this.#reached.has(key) || this.#hostsOf(target).length === 0) continue;
      if (target.group !== undefined && !this.#reached.has(keyOf({ ...target, group: undefined }))) continue;
      for (let left = tries; left > 0 && !this.#reached.has(key); left -= 1) {
        yield this.#attempt(target);
      }
      count += Number(this.#reached.has(key));
    }
    return count;
  }

  /** @param {Target} target */
  #hostsOf({ rule, part }) {
    return part === "start" ? this.sites.hostsOf(rule) : this.sites.inside(rule).length > 0 ? [rule] : [];
  }

  /**
   * Gives the draft if it reached its target, or anything else that is new.
   * @param {Target} target
   */
  #attempt(target) {
    const draft = this.#draft(target);
    if (!draft) return undefined;
    const known = this.#reached.size;
    const keys = this.#try(draft);
    return keys.includes(keyOf(target)) || this.#reached.size > known ? draft : undefined;
  }

  /**
   * @param {Target} target
   * @param {string} [filling] The text for the target's group.
   * @returns {Draft | undefined}
   */
  #draft(target, filling) {
    const { random, sites } = this;
    const host = random.pick(this.#hostsOf(target));
    const site = host && random.pick(sites.inside(host));
    if (!site) return undefined;
    const filledIn = target.part === "end" || target.part === "while" ? site.frame.endRule : null;
    const tree = this.treeOf(filledIn ?? patternOf(target.rule, target.part) ?? "");
    if (!tree) return undefined;
    const through = target.choice ?? target.guard ?? tree.groups.get(target.group ?? 0);
    const made = guess(tree, random, { through, filling });
    const capture = this.#captureOf.get(host.id);
    if (capture && filling === undefined && random.chance(0.4)) return this.#draft(capture, made.text);
    const lineStart = () => this.#keepOpen(/** @type {any} */ (site.below.state));
    return sites.place(site, { ...made, startsLine: made.startsLine || target.part === "while" }, lineStart);
  }

  /**
   * Text for the `while` patterns of the open rules.
   * @param {Frame | null} frame
   * @returns {string}
   */
  #keepOpen(frame) {
    if (!frame) return "";
    const pattern = this.traced.compiled[frame.ruleId].debugWhileRegExp;
    const tree = pattern && this.random.chance(0.8) ? this.treeOf(frame.endRule ?? pattern) : undefined;
    return this.#keepOpen(frame.parent) + (tree ? guess(tree, this.random, {}).text : "");
  }

  /** @param {Draft} draft */
  #try(draft) {
    const traced = this.traced.traceLine(draft.line, draft.state);
    this.sites.note(draft, traced);
    return this.#noteReached(draft.line, traced);
  }

  /**
   * Notes what a line reached, and returns the keys.
   * @param {string} line
   * @param {TracedLine} traced
   */
  #noteReached(line, traced) {
    const inside = traced.scans.filter(({ host, passedText }) => passedText && this.#isOwn(host));
    const keys = inside.map(({ host }) => keyOf({ rule: host, part: "content" }));
    for (const { rule, part, groups } of traced.steps.filter((step) => this.#isOwn(step.rule))) {
      const key = keyOf({ rule, part });
      if (!this.#reached.has(key)) this.#addVariations(rule, part);
      this.#reached.add(key);
      keys.push(key);
      const [, field] = CAPTURES.find(([of, name]) => of === part && rule[name]) ?? CAPTURES[0];
      groups.forEach(({ start, end }, group) => {
        const hasText = start < Math.min(end, line.length);
        if (hasText && (group === 0 || rule[field]?.[group])) keys.push(keyOf({ rule, part, group }));
      });
    }
    keys.forEach((key) => this.#reached.add(key));
    return keys;
  }

  /** @type {(rule: CompiledRule, part: Part) => void} */
  #addVariations(rule, part) {
    this.#variable.push({ rule, part });
    const { choices = [], guards = [] } = this.treeOf(patternOf(rule, part) ?? "") ?? {};
    this.#guards.unshift(...guards.map((guard) => ({ rule, part, guard })));
    for (const choice of choices) this.#choices.push({ rule, part, choice });
  }
}
