// Makes sources that reach the parts of a grammar that no source has reached yet. It generates text from a rule's
// pattern, inserts it at a site where that rule was tried, and traces the result, which gives new sites in turn.

import { memoize } from "../protocol.mjs";
import { Random } from "./random.mjs";
import { EMPTY_PREFIX, Sites } from "./sites.mjs";
import { generateText, parsePattern } from "./strings.mjs";

/** @import { CompiledRule, Frame, Part, TracedGrammar, TracedLine } from "./recorder.mjs" */
/** @import { Draft } from "./sites.mjs" */
/** @import { Node } from "./strings.mjs" */

/**
 * @typedef {object} Goal
 * @property {CompiledRule} rule
 * @property {Part | "content"} part The pattern to match. `content` stands for any text inside the open rule.
 * @property {number} [group] A group of the pattern that must match some text.
 * @property {Node} [node] An alternative of the pattern to take, or an assertion of the pattern to violate.
 */

/** @type {[Part, "captures" | "beginCaptures" | "endCaptures" | "whileCaptures"][]} */
const CAPTURES_FIELDS = [
  ["start", "captures"],
  ["start", "beginCaptures"],
  ["end", "endCaptures"],
  ["while", "whileCaptures"],
];
const TRIES_PER_MAIN_GOAL = 8;
const TRIES_PER_MINOR_GOAL = 3;
const ALTERNATIVES_PER_PASS = 300;
const NEAR_MISSES_PER_PASS = 100;
const VARIATIONS_PER_PASS = 60;

/** @type {(goal: Goal) => string} */
function keyOf({ rule, part, group }) {
  return `${rule.id} ${part} ${group}`;
}

/** @type {(rule: CompiledRule, part: Goal["part"]) => string | undefined} */
function patternOf({ $location, debugEndRegExp, debugWhileRegExp }, part) {
  const content = (debugEndRegExp ?? debugWhileRegExp) ? "[a-z] ?[^\\n]?" : undefined;
  return { start: $location?.pattern, end: debugEndRegExp, while: debugWhileRegExp, content }[part];
}

/**
 * Replaces lone surrogates and CRLF, which would change if the source were saved and read again.
 * @param {string} source
 */
function normalize(source) {
  return Buffer.from(source).toString().replaceAll(/\r+\n/g, "\n");
}

export class Aimer {
  /** @type {Set<string>} The keys of the goals that some source has reached. */
  #reached = new Set();
  /** @type {Map<number, Goal>} The goal for each capture that has patterns of its own, by its id as a container. */
  #captureGoals = new Map();
  /** @type {Goal[]} The goals that can lead to more rules: each rule's start, and each capture that has patterns. */
  #mainGoals = [];
  /** @type {Goal[]} The other captures, and each rule's non-empty match, `end`, `while` and content. */
  #minorGoals = [];
  /** @type {Goal[]} The patterns that have matched at least once. */
  #reachedPatterns = [];
  /** @type {Goal[]} The alternatives of those patterns that are still to be tried. */
  #alternatives = [];
  /** @type {Goal[]} A queue of the assertions of those patterns. */
  #assertions = [];
  #attempts = this.#generateAttempts();

  /**
   * @param {TracedGrammar} grammar
   * @param {typeof import("oniguruma-parser/parser").parse} parse
   * @param {number} seed
   */
  constructor(grammar, parse, seed) {
    this.grammar = grammar;
    this.random = new Random(seed);
    this.sites = new Sites(this.random);
    this.treeOf = memoize((/** @type {string} */ pattern) => parsePattern(parse, pattern));
    grammar.rulesById.filter((rule) => this.#isOwnRule(rule)).forEach((rule) => this.#addGoals(rule));
    // An empty line gives the first site, at the top level of the grammar.
    this.#trace({ prefix: EMPTY_PREFIX, line: "" });
  }

  /**
   * The rules of included grammars are not goals.
   * @param {CompiledRule | null} rule
   */
  #isOwnRule(rule) {
    return rule?.$location?.name.startsWith(`${this.grammar.name}#`);
  }

  /** @param {CompiledRule} rule */
  #addGoals(rule) {
    this.#mainGoals.push({ rule, part: "start" });
    this.#minorGoals.push({ rule, part: "start", group: 0 });
    for (const part of /** @type {const} */ (["end", "while", "content"])) {
      if (patternOf(rule, part)) this.#minorGoals.push({ rule, part });
    }
    for (const [part, field] of CAPTURES_FIELDS) {
      rule[field]?.forEach((capture, group) => {
        const goal = { rule, part, group };
        const containerId = capture?.retokenizeCapturedWithRuleId;
        if (containerId) this.#captureGoals.set(containerId, goal);
        if (capture) (containerId ? this.#mainGoals : this.#minorGoals).push(goal);
      });
    }
  }

  /**
   * Remembers a source's sites, and the goals that it reached.
   * @type {(lines: string[], tracedLines: TracedLine[]) => void}
   */
  learn(lines, tracedLines) {
    let prefix = EMPTY_PREFIX;
    lines.forEach((line, index) => {
      prefix = this.sites.add({ prefix, line }, tracedLines[index]);
      this.#markReached(line, tracedLines[index]);
    });
  }

  /** @param {{ sources: number, tries: number, milliseconds: number }} limits Any one of them stops the search. */
  makeSources({ sources: maxSources, tries, milliseconds }) {
    const sources = [];
    const deadline = performance.now() + milliseconds;
    while (sources.length < maxSources && tries-- > 0 && performance.now() < deadline) {
      const draft = this.#attempts.next().value;
      // The tokens of the extra line "x" show which rules the draft has left open.
      if (draft) sources.push(normalize(`${draft.prefix.text}${draft.line}\nx\n`));
    }
    return sources;
  }

  /**
   * Yields a draft for each attempt that worked and `undefined` for each that did not, so the caller can stop anywhere.
   * @returns {Generator<Draft | undefined, never>}
   */
  *#generateAttempts() {
    const { random } = this;
    for (;;) {
      // Stay with the main goals as long as each pass reaches more than one of them.
      if ((yield* this.#attemptUnreached(this.#mainGoals, TRIES_PER_MAIN_GOAL)) > 1) continue;
      yield* this.#attemptUnreached(this.#minorGoals, TRIES_PER_MINOR_GOAL);
      for (let count = Math.min(ALTERNATIVES_PER_PASS, this.#alternatives.length); count > 0; count -= 1) {
        const index = random.integerBelow(this.#alternatives.length);
        const draft = this.#attempt(this.#alternatives[index]);
        if (draft) this.#alternatives.splice(index, 1);
        yield draft;
      }
      // A near miss violates one assertion. It reaches nothing new, but it exposes a subject that matches too much.
      for (const goal of this.#assertions.splice(0, NEAR_MISSES_PER_PASS)) {
        this.#assertions.push(goal);
        yield this.#makeDraft(goal);
      }
      for (let count = VARIATIONS_PER_PASS; count > 0; count -= 1) {
        yield this.#reachedPatterns.length > 0 ? this.#attempt(random.pick(this.#reachedPatterns)) : undefined;
      }
    }
  }

  /** @type {(goals: Goal[], tries: number) => Generator<Draft | undefined, number>} Returns how many it reached. */
  *#attemptUnreached(goals, tries) {
    let reachedCount = 0;
    for (const goal of goals) {
      const key = keyOf(goal);
      if (this.#reached.has(key) || this.#containersFor(goal).length === 0) continue;
      // A group is only worth trying once its pattern has matched.
      if (goal.group !== undefined && !this.#reached.has(keyOf({ ...goal, group: undefined }))) continue;
      for (let left = tries; left > 0 && !this.#reached.has(key); left -= 1) yield this.#attempt(goal);
      if (this.#reached.has(key)) reachedCount += 1;
    }
    return reachedCount;
  }

  /**
   * A rule starts inside other rules, but its other parts match inside the rule itself.
   * @param {Goal} goal
   */
  #containersFor({ rule, part }) {
    if (part === "start") return this.sites.containersOf(rule.id);
    return this.sites.inside(rule).length > 0 ? [rule] : [];
  }

  /**
   * Returns a draft only if it reached this goal, or another goal for the first time.
   * @param {Goal} goal
   */
  #attempt(goal) {
    const draft = this.#makeDraft(goal);
    if (!draft) return undefined;
    const reachedBefore = this.#reached.size;
    const keys = this.#trace(draft);
    return keys.includes(keyOf(goal)) || this.#reached.size > reachedBefore ? draft : undefined;
  }

  /** @type {(goal: Goal, groupText?: string) => Draft | undefined} `groupText` is the text for the goal's group. */
  #makeDraft(goal, groupText) {
    const { random, sites } = this;
    const container = random.pick(this.#containersFor(goal));
    const site = container && random.pick(sites.inside(container));
    if (!site) return undefined;
    const resolvedPattern = goal.part === "end" || goal.part === "while" ? site.frame.endRule : null;
    const tree = this.treeOf(resolvedPattern ?? patternOf(goal.rule, goal.part) ?? "");
    if (!tree) return undefined;
    const generated = generateText(tree, random, goal.node ?? tree.groups.get(goal.group ?? 0), groupText);
    // Text inside a capture must also match the outer pattern, so sometimes generate that pattern around the text.
    const captureGoal = this.#captureGoals.get(container.id);
    if (captureGoal && groupText === undefined && random.chance(0.4)) {
      return this.#makeDraft(captureGoal, generated.text);
    }
    const continuation = () => this.#continuation(/** @type {any} */ (site.nextPrefix.state));
    generated.startsLine ||= goal.part === "while";
    return sites.insert(site, generated, continuation);
  }

  /**
   * Generates the start of a line that usually keeps the `while` rules open.
   * @type {(frame: Frame | null) => string}
   */
  #continuation(frame) {
    if (!frame) return "";
    const pattern = this.grammar.rulesById[frame.ruleId].debugWhileRegExp;
    const tree = pattern && this.random.chance(0.8) ? this.treeOf(frame.endRule ?? pattern) : undefined;
    return this.#continuation(frame.parent) + (tree ? generateText(tree, this.random).text : "");
  }

  /**
   * Tokenizes a draft's line, learns from it, and returns the keys of the goals that it reached.
   * @param {Draft} draft
   */
  #trace(draft) {
    const tracedLine = this.grammar.traceLine(draft.line, draft.prefix.state);
    this.sites.add(draft, tracedLine);
    return this.#markReached(draft.line, tracedLine);
  }

  /** @type {(line: string, tracedLine: TracedLine) => string[]} Returns the keys of the goals that the line reached. */
  #markReached(line, { scans, steps }) {
    const contentScans = scans.filter(({ container, consumedText }) => consumedText && this.#isOwnRule(container));
    const keys = contentScans.map(({ container }) => keyOf({ rule: container, part: "content" }));
    for (const { rule, part, groups } of steps.filter((step) => this.#isOwnRule(step.rule))) {
      const key = keyOf({ rule, part });
      if (!this.#reached.has(key)) this.#addVariations(rule, part);
      this.#reached.add(key);
      keys.push(key);
      const [, field = "captures"] = CAPTURES_FIELDS.find(([owner, name]) => owner === part && rule[name]) ?? [];
      groups.forEach(({ start, end }, group) => {
        const hasText = start < Math.min(end, line.length);
        if (hasText && (group === 0 || rule[field]?.[group])) keys.push(keyOf({ rule, part, group }));
      });
    }
    keys.forEach((key) => this.#reached.add(key));
    return keys;
  }

  /** @type {(rule: CompiledRule, part: Part) => void} Adds goals for a pattern that has matched for the first time. */
  #addVariations(rule, part) {
    this.#reachedPatterns.push({ rule, part });
    const { alternatives = [], assertions = [] } = this.treeOf(patternOf(rule, part) ?? "") ?? {};
    this.#assertions.unshift(...assertions.map((node) => ({ rule, part, node })));
    for (const node of alternatives) this.#alternatives.push({ rule, part, node });
  }
}
