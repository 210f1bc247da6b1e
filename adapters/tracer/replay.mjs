// Tests a theory about the subject's bug. It runs the oracle again with that bug simulated, either a missed match or
// an extra one, and checks whether the oracle then produces the subject's tokens.

import { scannerFor } from "../scanners.mjs";
import { tokenizeLines } from "../textmate.mjs";
import { candidateId, stepForMatch, withScanOverride } from "./recorder.mjs";

/** @import { Match, Range, Scan, ScanOverride, Step, TracedGrammar, TracedLine } from "./recorder.mjs" */
/** @typedef {{ end: number, scopes: string[] }[]} TokenLine */

/** Only this many tokens after the mismatch must agree, because the subject may hit another bug further on. */
const TOKENS_AFTER = 8;
/** An extra match must start and end at the subject's token boundaries. Only the nearest ones are tried. */
const [STARTS_TRIED, ENDS_TRIED] = [3, 6];
const MAX_REPLAYED_MATCHES = 16;

/** @type {(line: string, byteOffset: number) => number} */
export function utf16Offset(line, byteOffset) {
  return Buffer.from(line).subarray(0, byteOffset).toString().length;
}

/** @type {(tokens: TokenLine) => string[]} Turns each token into a string that can be compared. */
function tokenKeys(tokens) {
  return tokens.map(({ end, scopes }) => `${end} ${scopes.join(" ")}`);
}

/** @type {(line: string, tracedLine: TracedLine) => string[]} It leaves out the newline that vscode-textmate adds. */
function tracedTokenKeys(line, { tokens }) {
  const withText = tokens.filter(({ startIndex, endIndex }) => startIndex < Math.min(endIndex, line.length));
  return tokenKeys(withText.map(({ endIndex, scopes }) => ({ end: Math.min(endIndex, line.length), scopes })));
}

/** @type {(match: Match | null) => number} */
function startOf(match) {
  return match?.captureIndices[0].start ?? Infinity;
}

/**
 * Returns the groups of each match at `start` that appears only when the text is cut at `start`, at one of `ends`, or
 * both. A subject would find such a match if it got an anchor or a look-around wrong.
 * @type {(pattern: string, text: string, start: number, ends: number[]) => Range[][]}
 */
function matchesWithoutContext(pattern, text, start, ends) {
  /** @type {(left: number, right: number) => Range[][]} */
  const matchInSlice = (left, right) => {
    const inSlice = scannerFor(pattern).findNextMatchSync(text.slice(left, right), start - left)?.captureIndices;
    const groups = inSlice?.map((group) => ({ ...group, start: left + group.start, end: left + group.end }));
    return groups?.[0].start === start ? [groups] : [];
  };
  const rights = [text.length, ...ends.filter((end) => end > start)];
  const matches = rights.flatMap((right) => [...matchInSlice(0, right), ...matchInSlice(start, right)]);
  const byEnd = new Map(matches.map((groups) => [groups[0].end, groups]));
  for (const uncut of matchInSlice(0, text.length)) byEnd.delete(uncut[0].end);
  return [...byEnd.values()];
}

export class Replay {
  /**
   * @param {TracedGrammar} grammar
   * @param {string[]} lines
   * @param {TracedLine[]} tracedLines The oracle's results. The subject agrees with them above the mismatch.
   * @param {{ line: number, at: number }} mismatch
   * @param {TokenLine[]} subjectTokens They start at the line of the mismatch, and their ends are in bytes.
   */
  constructor(grammar, lines, tracedLines, { line, at }, subjectTokens) {
    this.grammar = grammar;
    this.lines = lines;
    this.tracedLines = tracedLines;
    this.line = line;
    this.at = at;
    this.subjectTokens = subjectTokens.slice(0, lines.length - line).map((tokens, index) => {
      return tokens.map(({ end, scopes }) => ({ end: utf16Offset(lines[line + index], end), scopes }));
    });
  }

  /**
   * Whether the oracle produces the subject's tokens if this step's pattern never matches, from this step on.
   * @param {Step} step
   */
  subjectMissed(step) {
    const stepLine = this.tracedLines.findIndex(({ steps }) => steps.includes(step));
    const id = candidateId(step);
    return this.#reproducesSubject(stepLine, (line) => ({ container, candidates, patterns, from }, match, text) => {
      const isSamePattern = match?.ruleId === id && (step.part === "start" || container === step.rule);
      const isBeforeStep = line === stepLine && startOf(match) < step.groups[0].start;
      if (!isSamePattern || isBeforeStep) return match;
      const otherMatches = candidates.flatMap((ruleId, index) => {
        const other = ruleId === id ? null : scannerFor(patterns[index]).findNextMatchSync(text, from);
        return other ? [{ ruleId, captureIndices: other.captureIndices }] : [];
      });
      return otherMatches.sort((a, b) => startOf(a) - startOf(b))[0] ?? null;
    });
  }

  /** Looks for a step that the oracle did not take, and that makes it produce the subject's tokens. */
  findExtraStep() {
    const scans = this.tracedLines[this.line].scans.filter(({ from, limit }) => from <= this.at && this.at <= limit);
    const theories = scans.reverse().flatMap((scan) => this.#extraMatches(scan).map((extra) => ({ scan, extra })));
    const confirmed = theories.slice(0, MAX_REPLAYED_MATCHES).find(({ scan, extra }) => {
      let wasOffered = false;
      return this.#reproducesSubject(this.line, (line) => ({ container, from }, match) => {
        if (wasOffered || line !== this.line || container !== scan.container || from !== scan.from) return match;
        wasOffered = true;
        return startOf(extra) <= startOf(match) ? extra : match;
      });
    });
    return confirmed && stepForMatch(this.grammar, confirmed.scan, confirmed.extra);
  }

  /**
   * Lists what a scan could find near the mismatch if it ignored the text around it.
   * @type {(scan: Scan) => Match[]}
   */
  #extraMatches({ candidates, patterns, from, limit }) {
    const line = this.lines[this.line];
    const text = limit < line.length ? line.slice(0, limit) : `${line}\n`;
    const tokenEnds = (this.subjectTokens[0] ?? []).map(({ end }) => end);
    const boundaries = [0, ...tokenEnds].filter((offset) => from <= offset && offset <= limit);
    const starts = boundaries.filter((offset) => offset <= this.at).slice(-STARTS_TRIED);
    const ends = boundaries.filter((offset) => offset >= this.at).slice(0, ENDS_TRIED);
    return starts.flatMap((start) => {
      return candidates.flatMap((ruleId, index) => {
        const matches = matchesWithoutContext(patterns[index], text, start, ends);
        return matches.map((captureIndices) => ({ ruleId, captureIndices }));
      });
    });
  }

  /**
   * Whether the oracle with a simulated bug produces the subject's tokens, up to the mismatch and a little beyond it.
   * @param {number} firstLine The first line that the bug affects.
   * @param {(line: number) => ScanOverride} overrideFor Simulates the bug on one line.
   */
  #reproducesSubject(firstLine, overrideFor) {
    const { grammar, tracedLines, subjectTokens } = this;
    const lines = this.lines.slice(firstLine, this.line + subjectTokens.length);
    let line = firstLine;
    /** @type {TracedGrammar["traceLine"]} */
    const tokenize = (text, state) => withScanOverride(overrideFor(line++), () => grammar.traceLine(text, state));
    const replayedLines = tokenizeLines(lines, tokenize, tracedLines[firstLine - 1]?.ruleStack);
    const replayed = lines.flatMap((text, index) => tracedTokenKeys(text, replayedLines[index]));

    const linesAbove = lines.slice(0, this.line - firstLine);
    const above = linesAbove.flatMap((text, index) => tracedTokenKeys(text, tracedLines[firstLine + index]));
    const mismatchIndex = above.length + (subjectTokens[0] ?? []).filter(({ end }) => end <= this.at).length;
    const expected = [...above, ...subjectTokens.flatMap(tokenKeys)].slice(0, mismatchIndex + 1 + TOKENS_AFTER);
    return expected.length > 0 && expected.every((key, index) => key === replayed[index]);
  }
}
