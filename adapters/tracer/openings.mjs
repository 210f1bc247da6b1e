// The shortest lines known to leave each set of rules open. Every aimed source starts with such
// lines, and both highlighters read them again each time, so their length decides a hunt's speed.

import { textmate } from "../textmate.mjs";

/** @import { StateStack } from "vscode-textmate" */
/** @import { Frame } from "./recorder.mjs" */

/** @typedef {{ above: string, state: StateStack }} Opening Whole lines, and the state that they leave. */

/** @type {Opening} */
export const START = { above: "", state: textmate.INITIAL };

/**
 * Equal for states in which a next line meets the same rules.
 * @param {Frame | null} frame
 * @returns {string}
 */
function signatureOf(frame) {
  return frame ? `${signatureOf(frame.parent)} ${frame.ruleId}${frame.beginRuleCapturedEOL ? "$" : ""} ${frame.endRule}` : "";
}

export class Openings {
  /** @type {Map<string, Opening>} */
  #shortest = new Map();

  /**
   * The shortest opening for the state that `line` leaves when it follows `opening`.
   * @param {Opening} opening
   * @param {string} line
   * @param {StateStack} state
   */
  after({ above }, line, state) {
    const signature = signatureOf(/** @type {any} */ (state));
    const known = this.#shortest.get(signature);
    if (known && known.above.length <= above.length + line.length + 1) return known;
    const opening = { above: `${above}${line}\n`, state };
    this.#shortest.set(signature, opening);
    return opening;
  }
}
