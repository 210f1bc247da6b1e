// Keeps the shortest known prefix for each stack of open rules.

import { textmate } from "../textmate.mjs";

/** @import { StateStack } from "vscode-textmate" */
/** @import { Frame } from "./recorder.mjs" */

/** @typedef {{ text: string, state: StateStack }} Prefix Whole lines, and the tokenizer's state after them. */

/** @type {Prefix} */
export const EMPTY_PREFIX = { text: "", state: textmate.INITIAL };

/** @type {(frame: Frame | null) => string} Two states have the same key if the same patterns apply to the next line. */
function stateKey(frame) {
  if (!frame) return "";
  return `${stateKey(frame.parent)} ${frame.ruleId}${frame.beginRuleCapturedEOL ? "$" : ""} ${frame.endRule}`;
}

export class Prefixes {
  /** @type {Map<string, Prefix>} */
  #prefixesByState = new Map();

  /**
   * Returns the shortest known prefix that ends in the same state as this one. Both highlighters read the prefix of
   * every new source again, so short prefixes make a hunt faster.
   * @param {Prefix} prefix
   */
  shortestEquivalent(prefix) {
    const key = stateKey(/** @type {any} */ (prefix.state));
    const known = this.#prefixesByState.get(key);
    if (known && known.text.length <= prefix.text.length) return known;
    this.#prefixesByState.set(key, prefix);
    return prefix;
  }
}
