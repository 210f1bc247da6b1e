// Generates text that a pattern is likely to match, from the pattern's syntax tree. It does not have to be exact,
// because the real tokenizer decides afterwards which rule the text reaches.

import { memoize } from "../protocol.mjs";

/** @import { Random } from "./random.mjs" */

/**
 * @typedef {any} Node A node of oniguruma-parser's syntax tree.
 * @typedef {object} Tree
 * @property {Node} root
 * @property {Map<Node, Node>} parents
 * @property {Map<string | number, Node>} groups The capturing groups, by number and by name. Group 0 is the root.
 * @property {Node[]} alternatives Each branch of each `a|b`.
 * @property {Node[]} assertions Each anchor and look-around.
 * @typedef {{ text: string, startsSource: boolean, startsLine: boolean, endsLine: boolean }} GeneratedText
 *   The flags say where the pattern's anchors need the text to be.
 */

const PLAIN_CHARACTERS = [..."abxyAXT_01 "];
const ASCII_CHARACTERS = ["\t", ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index))];
const UNUSUAL_CHARACTERS = [..."éßЖ漢😀٣\u00a0\u0301\u2028\u3000\f\r\n"];
/** Limits the nesting of subroutine calls such as `\g<name>`, which can be recursive. */
const MAX_CALL_DEPTH = 3;
/** Once the text is this long, quantifiers repeat as little as they can. */
const MAX_LENGTH = 300;

/** @type {Record<string, RegExp>} JavaScript equivalents of Oniguruma's POSIX classes, properties and escapes. */
const CLASSES = {
  alnum: /[\p{L}\p{Nd}]/u,
  alpha: /\p{L}/u,
  any: /[^]/u,
  ascii: /\p{ASCII}/u,
  blank: /[\t\p{Zs}]/u,
  cntrl: /\p{Cc}/u,
  digit: /\p{Nd}/u,
  dot: /[^\n]/u,
  graph: /[^\s\p{C}]/u,
  hex: /\p{AHex}/u,
  lower: /\p{Ll}/u,
  newline: /\n/u,
  print: /\P{C}/u,
  punct: /[\p{P}\p{S}]/u,
  space: /\s/u,
  upper: /\p{Lu}/u,
  word: /[\p{L}\p{M}\p{Nd}\p{Pc}]/u,
  xdigit: /\p{AHex}/u,
};

const regexForClass = memoize((/** @type {string} */ name) => {
  try {
    return CLASSES[name.toLowerCase()] ?? new RegExp(`\\p{${name}}`, "u");
  } catch {
    return CLASSES.alpha; // JavaScript does not know this property, so assume that it is a kind of letter.
  }
});

/** @type {(node: Node, character: string) => boolean} */
function classMatches(node, character) {
  const code = character.codePointAt(0) ?? 0;
  if (node.type === "Character") return node.value === code;
  if (node.type === "CharacterClassRange") return node.min.value <= code && code <= node.max.value;
  const memberMatches = (/** @type {Node} */ member) => classMatches(member, character);
  const isMember =
    node.type === "CharacterSet"
      ? regexForClass(node.value ?? node.kind).test(character)
      : node.body[node.kind === "intersection" ? "every" : "some"](memberMatches);
  return isMember !== Boolean(node.negate);
}

/** @type {(node: Node) => string[]} Returns the characters that are written in a class, with the ends of its ranges. */
function literalsOf(node) {
  if (node.type === "Character") return [String.fromCodePoint(node.value)];
  return (node.type === "CharacterClassRange" ? [node.min, node.max] : (node.body ?? [])).flatMap(literalsOf);
}

/** @type {WeakMap<Node, string[][]>} */
const poolsByClass = new WeakMap();

/** @type {(node: Node) => string[][]} Returns up to three pools of characters that a class matches, plainest first. */
function characterPoolsOf(node) {
  const cached = poolsByClass.get(node);
  if (cached) return cached;
  const pools = [PLAIN_CHARACTERS, ASCII_CHARACTERS, [...UNUSUAL_CHARACTERS, ...literalsOf(node)]]
    .map((pool) => pool.filter((character) => !/\p{Surrogate}/u.test(character) && classMatches(node, character)))
    .filter((pool) => pool.length > 0);
  poolsByClass.set(node, pools);
  return pools;
}

/**
 * Returns `undefined` for the few patterns that the parser does not support.
 * @type {(parse: typeof import("oniguruma-parser/parser").parse, pattern: string) => Tree | undefined}
 */
export function parsePattern(parse, pattern) {
  const skipChecks = { skipBackrefValidation: true, skipLookbehindValidation: true, skipPropertyNameValidation: true };
  /** @type {Tree} */
  const tree = { root: undefined, parents: new Map(), groups: new Map(), alternatives: [], assertions: [] };
  try {
    tree.root = parse(pattern, { ...skipChecks, rules: { captureGroup: true } });
  } catch {
    return undefined;
  }
  /** @type {(node: Node) => void} */
  const visit = (node) => {
    if (node.type === "Assertion" || node.type === "LookaroundAssertion") tree.assertions.push(node);
    // Nothing inside a character class or a negative look-around can be a goal.
    if (node.type === "CharacterClass" || node.negate) return;
    if (node.type === "CapturingGroup") tree.groups.set(node.number, node).set(node.name, node);
    const children = [node.body ?? []].flat();
    if (children.length > 1 && node.type !== "Alternative") tree.alternatives.push(...children);
    for (const child of children) {
      tree.parents.set(child, node);
      visit(child);
    }
  };
  visit(tree.root);
  tree.groups.set(0, tree.root);
  return tree;
}

/**
 * @param {Tree} tree
 * @param {Random} random
 * @param {Node} [goalNode] A node that the text must use. If it is an assertion, the text violates it instead.
 * @param {string} [goalText] The text to write for `goalNode`. Without it, that text is generated too.
 * @returns {GeneratedText}
 */
export function generateText(tree, random, goalNode, goalText) {
  const pathToGoal = new Set();
  for (let node = goalNode; node; node = tree.parents.get(node)) pathToGoal.add(node);
  const repeatChance = random.pick([0, 0.15, 0.3, 0.6]);
  const unusualChance = random.pick([0, 0, 0.1, 0.5]);
  const textOfGroups = new Map();
  const result = { text: "", startsSource: false, startsLine: false, endsLine: false };
  /** @type {{ at: number, text: string }[]} The text that each look-ahead needs, and where it needs it. */
  let lookaheads = [];
  let callDepth = 0;
  let wordBoundaryAt = -1;

  /**
   * Usually writes a space first if the character would join two words across a `\b`.
   * @param {string} character
   */
  function writeCharacter(character) {
    const joinsWords = wordBoundaryAt === result.text.length && /^\w\w$/.test(result.text.slice(-1) + character);
    result.text += joinsWords && random.chance(0.7) ? ` ${character}` : character;
  }

  /** @param {Node} node */
  function writeClass(node) {
    const pools = characterPoolsOf(node);
    const usesPlainest = pools[0]?.length >= 4 && !random.chance(unusualChance);
    const pool = usesPlainest ? pools[0] : random.pick(pools.slice(0, random.chance(unusualChance) ? 3 : 2));
    if (pool) writeCharacter(random.pick(pool));
  }

  /** @param {Node} node */
  function writeOneAlternative({ body }) {
    const required = callDepth === 0 && body.find((/** @type {Node} */ alternative) => pathToGoal.has(alternative));
    (required || random.pick(body)).body.forEach(write);
  }

  /** The text after a look-ahead must match both it and the rest of the pattern, so this picks a way to merge them. */
  function mergeLookaheads() {
    for (const { at, text } of lookaheads.reverse()) {
      const [before, rest] = [result.text.slice(0, at), result.text.slice(at)];
      const merges = [rest, text, rest + text.slice(rest.length), text + rest.slice(text.length), rest + text];
      result.text = before + (rest === "" ? text : random.pick(merges));
    }
  }

  /**
   * Writes the look-around's body, either to satisfy a positive one or to violate a negative one.
   * @param {Node} node
   */
  function writeLookaround(node) {
    const at = result.text.length;
    const shouldViolate = node === goalNode;
    if (Boolean(node.negate) !== shouldViolate) return;
    if (node.kind === "lookbehind") {
      // The text before it may match already, so the body is not always written.
      if (shouldViolate || random.chance(at === 0 ? 0.7 : 0.15)) writeOneAlternative(node);
      return;
    }
    // A look-ahead consumes nothing, so its text is taken out again, and merged in at the end.
    const outerLookaheads = lookaheads;
    lookaheads = [];
    writeOneAlternative(node);
    mergeLookaheads();
    lookaheads = [...outerLookaheads, { at, text: result.text.slice(at) }];
    result.text = result.text.slice(0, at);
  }

  /** @param {Node} node */
  function writeQuantifier(node) {
    let count = Math.max(node.min, callDepth === 0 && pathToGoal.has(node) ? 1 : 0);
    const mayGrow = () => count < Math.min(node.max, node.min + 4) && result.text.length < MAX_LENGTH;
    while (callDepth < MAX_CALL_DEPTH && mayGrow() && random.chance(repeatChance)) count += 1;
    // `\s*` often stands between two words, which would run together without it, so it gets an extra chance.
    if (count === 0 && node.max > 0 && node.body.kind === "space" && random.chance(0.25)) count = 1;
    while (count-- > 0) write(node.body);
  }

  /** @param {Node} node */
  function write(node) {
    const at = result.text.length;
    if (node === goalNode && goalText !== undefined) {
      result.text += goalText;
    } else if (node.type === "Character") {
      writeCharacter(String.fromCodePoint(node.value));
    } else if (node.type === "CharacterClass" || node.type === "CharacterSet") {
      writeClass(node);
    } else if (node.type === "Quantifier") {
      writeQuantifier(node);
    } else if (node.type === "LookaroundAssertion") {
      writeLookaround(node);
    } else if (node.type === "Backreference") {
      result.text += textOfGroups.get(tree.groups.get(node.ref)) ?? "";
    } else if (node.type === "Subroutine" && callDepth <= MAX_CALL_DEPTH && tree.groups.has(node.ref)) {
      callDepth += 1;
      writeOneAlternative(tree.groups.get(node.ref));
      callDepth -= 1;
    } else if (node.type === "Assertion" && node === goalNode) {
      result.text += node.negate ? " " : "x"; // A space usually violates `\B`, and a letter the other anchors.
    } else if (node.type === "Assertion") {
      if (node.kind === "word_boundary" && !node.negate) wordBoundaryAt = at;
      result.startsSource ||= node.kind === "string_start";
      result.startsLine ||= node.kind === "line_start" || node.kind === "string_start";
      result.endsLine ||= node.kind === "line_end";
    } else if (["Regex", "Group", "CapturingGroup"].includes(node.type)) {
      writeOneAlternative(node);
    }
    if (node.type === "CapturingGroup") textOfGroups.set(node, result.text.slice(at));
  }

  write(tree.root);
  mergeLookaheads();
  const [firstLine, ...otherLines] = result.text.split("\n");
  return { ...result, text: firstLine, endsLine: result.endsLine || otherLines.length > 0 };
}
