// Tries out a fault: tokenizes as if one pattern were missed, or matched too much, and sees
// whether that gives the subject's tokens.

import { scannerOf } from "../scanners.mjs";
import { scopePass } from "../textmate.mjs";
import { patternId, stepFor, tampering } from "./recorder.mjs";

/** @import { Found, Range, Scan, Step, Tamper, Traced, TracedLine } from "./recorder.mjs" */
/** @typedef {{ end: number, scopes: string[] }[]} TokenLine */

/** How many tokens past the mismatch must agree. Further on, the subject may have another fault. */
const TOKENS_AHEAD = 8;
/** How far from the mismatch a wrong match may start and end, in the subject's tokens. */
const [TOKENS_BEFORE, TOKENS_AFTER] = [3, 6];
const MAX_LOOSE_MATCHES = 16;

/**
 * Each token's end and scopes, as text that can be compared.
 * @type {(tokens: TokenLine) => string[]}
 */
function outline(tokens) {
  return tokens.map(({ end, scopes }) => `${end} ${scopes.join(" ")}`);
}

/** @type {(line: string, traced: TracedLine) => string[]} */
function outlineTraced(line, { tokens }) {
  const withText = tokens.filter(({ startIndex, endIndex }) => startIndex < Math.min(endIndex, line.length));
  return outline(withText.map(({ endIndex, scopes }) => ({ end: Math.min(endIndex, line.length), scopes })));
}

/** @type {(found: Found) => number} */
function startOf(found) {
  return found?.captureIndices[0].start ?? Infinity;
}

/**
 * The groups of each match at `start` that only the text before or after it prevents, through an
 * anchor or a look-around.
 * @param {string} pattern
 * @param {string} text
 * @param {number} start
 * @param {number[]} ends Where to try cutting the text.
 */
function matchesOnceCut(pattern, text, start, ends) {
  /** @type {(left: number, right: number) => Range[][]} */
  const matchIn = (left, right) => {
    const found = scannerOf(pattern).findNextMatchSync(text.slice(left, right), start - left);
    const groups = found?.captureIndices.map((group) => ({ ...group, start: left + group.start, end: left + group.end }));
    return groups?.[0].start === start ? [groups] : [];
  };
  const rights = [text.length, ...ends.filter((end) => end > start)];
  const all = rights.flatMap((right) => [...matchIn(0, right), ...matchIn(start, right)]);
  const byEnd = new Map(all.map((groups) => [groups[0].end, groups]));
  for (const real of matchIn(0, text.length)) byEnd.delete(real[0].end);
  return [...byEnd.values()];
}

export class Replay {
  /**
   * @param {Traced} traced
   * @param {string[]} lines
   * @param {TracedLine[]} results The oracle's, which are also the subject's above the mismatch.
   * @param {{ line: number, at: number }} mismatch
   * @param {TokenLine[]} got The subject's tokens, from the line of the mismatch, with ends in bytes.
   */
  constructor(traced, lines, results, { line, at }, got) {
    this.traced = traced;
    this.lines = lines;
    this.results = results;
    this.line = line;
    this.at = at;
    this.got = got.slice(0, lines.length - line).map((tokens, below) => {
      const bytes = Buffer.from(lines[line + below]);
      return tokens.map(({ end, scopes }) => ({ end: bytes.subarray(0, end).toString().length, scopes }));
    });
  }

  /**
   * Whether the subject's tokens are those of an oracle that, from this step on, misses its pattern.
   * @param {Step} step
   */
  isMissed(step) {
    const first = this.results.findIndex(({ steps }) => steps.includes(step));
    const id = patternId(step);
    return this.#agrees(first, (line) => ({ host, candidates, patterns, from }, found, text) => {
      const isOwn = found?.ruleId === id && (step.part === "start" || host === step.rule);
      if (!isOwn || (line === first && startOf(found) < step.groups[0].start)) return found;
      const others = candidates.flatMap((ruleId, index) => {
        const match = ruleId === id ? null : scannerOf(patterns[index]).findNextMatchSync(text, from);
        return match ? [{ ruleId, captureIndices: match.captureIndices }] : [];
      });
      return others.sort((a, b) => startOf(a) - startOf(b))[0] ?? null;
    });
  }

  /** A step that the oracle did not take, but with which it gives the subject's tokens. */
  extraStep() {
    const scans = this.results[this.line].scans.filter(({ from, limit }) => from <= this.at && this.at <= limit);
    const tries = scans.reverse().flatMap((scan) => this.#looseMatches(scan).map((loose) => ({ scan, loose })));
    const hit = tries.slice(0, MAX_LOOSE_MATCHES).find(({ scan, loose }) => {
      let isSpent = false;
      return this.#agrees(this.line, (line) => ({ host, from }, found) => {
        if (isSpent || line !== this.line || host !== scan.host || from !== scan.from) return found;
        isSpent = true;
        return startOf(loose) <= startOf(found) ? loose : found;
      });
    });
    return hit && stepFor(this.traced, hit.scan, hit.loose);
  }

  /**
   * What a scan might have found near the mismatch, but for the text around it.
   * @param {Scan} scan
   */
  #looseMatches({ candidates, patterns, from, limit }) {
    const line = this.lines[this.line];
    const whole = limit < line.length ? line.slice(0, limit) : `${line}\n`;
    const bounds = [0, ...(this.got[0] ?? []).map(({ end }) => end)].filter((bound) => from <= bound && bound <= limit);
    const starts = bounds.filter((bound) => bound <= this.at).slice(-TOKENS_BEFORE);
    const ends = bounds.filter((bound) => bound >= this.at).slice(0, TOKENS_AFTER);
    return starts.flatMap((start) => {
      return candidates.flatMap((ruleId, index) => {
        const matches = matchesOnceCut(patterns[index], whole, start, ends);
        return matches.map((captureIndices) => ({ ruleId, captureIndices }));
      });
    });
  }

  /**
   * Whether the oracle with a fault gives the subject's tokens, up to the mismatch and a little further.
   * @param {number} first The first line that the fault changes.
   * @param {(line: number) => Tamper} faultIn
   */
  #agrees(first, faultIn) {
    const lines = this.lines.slice(first, this.line + this.got.length);
    let line = first;
    /** @type {Traced["traceLine"]} */
    const tokenize = (text, state) => tampering(faultIn(line++), () => this.traced.traceLine(text, state));
    const replayed = scopePass(lines, tokenize, this.results[first - 1]?.ruleStack);
    const above = lines.slice(0, this.line - first).flatMap((text, index) => outlineTraced(text, this.results[first + index]));
    const before = above.length + (this.got[0] ?? []).filter(({ end }) => end <= this.at).length;
    const subjects = [...above, ...this.got.flatMap(outline)].slice(0, before + 1 + TOKENS_AHEAD);
    const ours = lines.flatMap((text, index) => outlineTraced(text, replayed[index]));
    return subjects.length > 0 && subjects.every((token, index) => token === ours[index]);
  }
}
