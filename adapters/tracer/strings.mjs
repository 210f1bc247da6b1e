// Makes a string that a pattern is likely to match, from its syntax tree. A wrong guess costs
// little, since only the real tokenizer decides which rule a string reaches.

import { memoize } from "../protocol.mjs";

/** @import { Random } from "./random.mjs" */

/**
 * @typedef {any} Node A node of oniguruma-parser's syntax tree.
 * @typedef {object} Tree
 * @property {Node} root
 * @property {Map<Node, Node>} parents
 * @property {Map<string | number, Node>} groups By number and by name.
 * @property {Node[]} choices Each alternative that has a sibling.
 * @property {Node[]} guards Each anchor and look-around.
 * @typedef {{ text: string, startsSource: boolean, startsLine: boolean, endsLine: boolean }} Guess
 */

const COMMON = [..."abxyAXT_01 "];
const ASCII = ["\t", ...Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index))];
const UNUSUAL = [..."éßЖ漢😀٣\u00a0\u0301\u2028\u3000\f\r\n"];
const MAX_CALL_DEPTH = 3;
const MAX_LENGTH = 300;

/** @type {Record<string, RegExp>} By the name of a POSIX class, a property or an escape. */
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

const classNamed = memoize((/** @type {string} */ name) => {
  try {
    return CLASSES[name.toLowerCase()] ?? new RegExp(`\\p{${name}}`, "u");
  } catch {
    return CLASSES.alpha;
  }
});

/** @type {(node: Node, character: string) => boolean} */
function admits(node, character) {
  const code = character.codePointAt(0) ?? 0;
  if (node.type === "Character") return node.value === code;
  if (node.type === "CharacterClassRange") return node.min.value <= code && code <= node.max.value;
  const inPart = (/** @type {Node} */ part) => admits(part, character);
  const isIn =
    node.type === "CharacterSet"
      ? classNamed(node.value ?? node.kind).test(character)
      : node.body[node.kind === "intersection" ? "every" : "some"](inPart);
  return isIn !== Boolean(node.negate);
}

/** @type {(node: Node) => string[]} The characters that a class spells out. */
function spelledOut(node) {
  if (node.type === "Character") return [String.fromCodePoint(node.value)];
  return (node.type === "CharacterClassRange" ? [node.min, node.max] : (node.body ?? [])).flatMap(spelledOut);
}

/** @type {WeakMap<Node, string[][]>} */
const alphabets = new WeakMap();

/** @type {(node: Node) => string[][]} What a class admits, from the plainest characters onwards. */
function alphabetsOf(node) {
  let found = alphabets.get(node);
  if (!found) {
    const pools = [COMMON, ASCII, [...UNUSUAL, ...spelledOut(node)]];
    const admitted = pools.map((pool) => pool.filter((c) => !/\p{Cs}/u.test(c) && admits(node, c)));
    alphabets.set(node, (found = admitted.filter((pool) => pool.length > 0)));
  }
  return found;
}

/**
 * @param {typeof import("oniguruma-parser/parser").parse} parse
 * @param {string} pattern
 * @returns {Tree | undefined} Nothing for the few patterns that the parser does not support.
 */
export function parseTree(parse, pattern) {
  const leniency = { skipBackrefValidation: true, skipLookbehindValidation: true, skipPropertyNameValidation: true };
  /** @type {Tree} */
  const tree = { root: undefined, parents: new Map(), groups: new Map(), choices: [], guards: [] };
  try {
    tree.root = parse(pattern, { ...leniency, rules: { captureGroup: true } });
  } catch {
    return undefined;
  }
  /** @type {(node: Node) => void} */
  const visit = (node) => {
    if (node.type === "Assertion" || node.type === "LookaroundAssertion") tree.guards.push(node);
    if (node.type === "CharacterClass" || node.negate) return;
    if (node.type === "CapturingGroup") tree.groups.set(node.number, node).set(node.name, node);
    const children = [node.body ?? []].flat();
    if (children.length > 1 && node.type !== "Alternative") tree.choices.push(...children);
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
 * @param {{ through?: Node, filling?: string }} aim A node to go through, and text to put for it.
 *   If that node is a guard, the text breaks it, and so should just fail to match.
 * @returns {Guess}
 */
export function guess(tree, random, { through, filling }) {
  const path = new Set();
  for (let node = through; node; node = tree.parents.get(node)) path.add(node);
  const [eagerness, oddness] = [random.pick([0, 0.15, 0.3, 0.6]), random.pick([0, 0, 0.1, 0.5])];
  const captured = new Map();
  const result = { text: "", startsSource: false, startsLine: false, endsLine: false };
  /** @type {{ at: number, text: string }[]} What look-aheads expect. */
  let expected = [];
  let depth = 0;
  let boundaryAt = -1;

  /** @param {string} character */
  function put(character) {
    const joinsWords = boundaryAt === result.text.length && /^\w\w$/.test(result.text.slice(-1) + character);
    result.text += joinsWords && random.chance(0.7) ? ` ${character}` : character;
  }

  /** @type {(node: Node) => void} */
  function writeFromClass(node) {
    const pools = alphabetsOf(node);
    const isPlain = pools[0]?.length >= 4 && !random.chance(oddness);
    const pool = isPlain ? pools[0] : random.pick(pools.slice(0, random.chance(oddness) ? 3 : 2));
    if (pool) put(random.pick(pool));
  }

  /** @type {(node: Node) => void} */
  function writeOneOf({ body }) {
    const wanted = depth === 0 && body.find((/** @type {Node} */ choice) => path.has(choice));
    (wanted || random.pick(body)).body.forEach(write);
  }

  /** The text that follows a look-ahead has to suit it too. There are several ways to try. */
  function meetLookaheads() {
    for (const { at, text } of expected.reverse()) {
      const [before, rest] = [result.text.slice(0, at), result.text.slice(at)];
      const ways = [rest, text, rest + text.slice(rest.length), text + rest.slice(text.length), rest + text];
      result.text = before + (rest === "" ? text : random.pick(ways));
    }
  }

  /** @type {(node: Node) => void} */
  function writeLookaround(node) {
    const at = result.text.length;
    if (Boolean(node.negate) !== (node === through)) return;
    if (node.kind === "lookbehind") {
      if (node === through || random.chance(at === 0 ? 0.7 : 0.15)) writeOneOf(node);
      return;
    }
    const outer = expected;
    expected = [];
    writeOneOf(node);
    meetLookaheads();
    expected = [...outer, { at, text: result.text.slice(at) }];
    result.text = result.text.slice(0, at);
  }

  /** @type {(node: Node) => void} */
  function writeRepeats(node) {
    let count = Math.max(node.min, depth === 0 && path.has(node) ? 1 : 0);
    const mayGrow = () => count < Math.min(node.max, node.min + 4) && result.text.length < MAX_LENGTH;
    while (depth < MAX_CALL_DEPTH && mayGrow() && random.chance(eagerness)) count += 1;
    // Most of the groups that are left out of a pattern are spaces, without which words run together.
    if (count === 0 && node.max > 0 && node.body.kind === "space" && random.chance(0.25)) count = 1;
    while (count-- > 0) write(node.body);
  }

  /** @type {(node: Node) => void} */
  function write(node) {
    const at = result.text.length;
    if (node === through && filling !== undefined) {
      result.text += filling;
    } else if (node.type === "Character") {
      put(String.fromCodePoint(node.value));
    } else if (node.type === "CharacterClass" || node.type === "CharacterSet") {
      writeFromClass(node);
    } else if (node.type === "Quantifier") {
      writeRepeats(node);
    } else if (node.type === "LookaroundAssertion") {
      writeLookaround(node);
    } else if (node.type === "Backreference") {
      result.text += captured.get(tree.groups.get(node.ref)) ?? "";
    } else if (node.type === "Subroutine" && depth <= MAX_CALL_DEPTH && tree.groups.has(node.ref)) {
      depth += 1;
      writeOneOf(tree.groups.get(node.ref));
      depth -= 1;
    } else if (node.type === "Assertion" && node === through) {
      result.text += node.negate ? " " : "x";
    } else if (node.type === "Assertion") {
      if (node.kind === "word_boundary" && !node.negate) boundaryAt = at;
      result.startsSource ||= node.kind === "string_start";
      result.startsLine ||= node.kind === "line_start" || node.kind === "string_start";
      result.endsLine ||= node.kind === "line_end";
    } else if (["Regex", "Group", "CapturingGroup"].includes(node.type)) {
      writeOneOf(node);
    }
    if (node.type === "CapturingGroup") captured.set(node, result.text.slice(at));
  }

  write(tree.root);
  meetLookaheads();
  const [line, ...more] = result.text.split("\n");
  return { ...result, text: line, endsLine: result.endsLine || more.length > 0 };
}
